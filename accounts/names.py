"""What may be a public name, and when two names count as the same."""

import re
import unicodedata

import precis_i18n
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MIN_LENGTH, MAX_LENGTH = 2, 20

PRECIS = precis_i18n.get_profile("UsernameCasePreserved")

# Each character on the left passes for the one on the right. Unicode's full list of confusables is not
# used, because it flags ordinary Japanese names.
LOOK_ALIKES = str.maketrans(
    "авсԁенһіјкӏмпорԛгѕтуԝхьαβεηικμνορτυχζγω01iıɩɡɑǀᴄᴏꜱᴜᴠᴡᴢ〇力工口一二卜夕八才千三匕へべぺり",
    "abcdehhljklmnopqrstywxbabehlkmnoptyxzywollllgalcosuvwzoカエローニトタハオチミヒヘベペリ",
)
# Greek letters whose capital passes for one Latin letter and whose small form for another.
SMALL_GREEK = str.maketrans("νυηµμ", "vunuu")
# Accents that join no letter, such as a second dot on an "i", can hardly be seen.
LOOSE_ACCENTS = re.compile("[\u0300-\u036f]")
# The first words of the Unicode names of characters that go with any alphabet.
NEUTRAL = {"DIGIT", "MODIFIER", "CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "BOPOMOFO", "HANGUL"}

# Refused as the whole name.
PLACEHOLDERS = [
    *("computer", "guest", "you", "deleted", "deleted player"),
    *("ゲスト", "あなた", "访客", "訪客", "电脑", "電腦", "게스트", "손님", "컴퓨터", "탈퇴한 플레이어"),
]
# Refused as a word of the name.
TITLES = ["staff", "mod", "official", "support", "system", "bot", "admin", "cpu"]
# Refused at either end of it.
AFFIXES = ["admin", "cpu"]
# Refused anywhere in it.
CLAIMS = [
    *("hitblow", "hitandblow", "administrator", "moderator"),
    *("運営", "管理人", "管理者", "公式", "スタッフ", "モデレータ", "コンピュータ"),
    *("管理员", "管理員", "官方", "版主", "客服", "运营", "營運"),
    *("운영자", "운영진", "운영팀", "관리자", "공식계정", "스태프", "고객센터"),
]


def key_of(name: str) -> str:
    """Names with one key look alike, so only one of them can be taken."""
    folded = unicodedata.normalize("NFKC", name).translate(SMALL_GREEK).casefold().translate(LOOK_ALIKES)
    return LOOSE_ACCENTS.sub("", folded).replace("rn", "m").replace("vv", "w")


def clean(typed: str) -> str:
    """The name as it will be stored, or a ValidationError that gives the reason."""
    if any(character.isspace() for character in typed):
        raise ValidationError(_("A name cannot contain spaces. Try _ instead."))
    try:
        name: str = PRECIS.enforce(typed)
    except UnicodeEncodeError:
        raise ValidationError(_("A name cannot contain invisible characters, emoji or symbols.")) from None
    if not all(unicodedata.category(character)[0] in "LNM" or character in "_-.・" for character in name):
        raise ValidationError(_("Use letters of any language, digits, and _ - . only."))
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise ValidationError(_("A name has %(min)d to %(max)d characters.") % {"min": MIN_LENGTH, "max": MAX_LENGTH})
    if not name[0].isalnum():
        raise ValidationError(_("A name starts with a letter or a digit."))
    alphabets = {re.split("[ -]", unicodedata.name(character, ""))[0] for character in filter(str.isalnum, name)}
    if len(alphabets - NEUTRAL) > 1:
        raise ValidationError(_("A name cannot mix alphabets whose letters look alike, such as Latin and Cyrillic."))
    if _poses_as_the_site(name):
        raise ValidationError(_("That name could be mistaken for the site’s staff or the CPU."))
    return name


def _poses_as_the_site(name: str) -> bool:
    """Titles count as whole words, so that "SiteStaff" and "staff2" are caught and "Stafford" is not."""
    whole = _squash(name)
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)
    return (
        whole in map(_squash, PLACEHOLDERS)
        or not {whole, *map(_squash, words)}.isdisjoint(map(_squash, TITLES))
        or any(whole.startswith(affix) or whole.endswith(affix) for affix in map(_squash, AFFIXES))
        or any(_squash(claim) in whole for claim in CLAIMS)
    )


def _squash(text: str) -> str:
    return "".join(filter(str.isalnum, key_of(text)))
