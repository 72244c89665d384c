import pytest
from django.core.exceptions import ValidationError

from accounts import names
from accounts.models import User

ORDINARY = [
    *("さくら", "山田太郎", "佐々木", "タロー", "ジョン・スミス", "ゆうき_23", "一ノ瀬", "Ken太"),
    *("小明", "王力宏", "陳大文", "欧阳娜娜", "김민준", "Иван", "Νίκος", "José", "สมชาย", "अर्जुन"),
    *("oliver", "Mary-Jane", "j.smith", "badminton", "Stafford", "Talbot", "Modesty", "007"),
]


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_name_is_kept_as_typed(name):
    assert names.clean(name) == name


@pytest.mark.parametrize(("typed", "stored"), [("Ｔａｒｏ", "Taro"), ("ｻｸﾗ", "サクラ"), ("Jose\u0301", "José")])
def test_a_name_is_stored_in_one_form_whatever_the_keyboard(typed, stored):
    assert names.clean(typed) == stored


@pytest.mark.parametrize(
    ("reason", "refused"),
    [
        ("spaces", ["two words", "山田\u3000太郎", "tab\tbed"]),
        ("invisible", ["\u3164\u3164", "a\u200bb", "\u202eabc", "ab\ufe0f", "\u2800\u2800", "cat🐱"]),
        ("letters of any language", ["<b>hi</b>", "me@example.com", "a/b", "100%"]),
        ("2 to 20", ["a", "a" * 21]),
        ("starts with a letter", ["..", "_x", "\u0301\u0301"]),
        ("cannot mix", ["s\u0430kura", "\u03bfliver", "\u0585liver", "\u0e50liver"]),
        ("staff or the CPU", ["admin", "Adm1n", "SiteAdmin", "staff_02", "ＣＰＵ", "CPU-Hard", "c.p.u", "Hit_Blow"]),
        (
            "staff or the CPU",
            [
                "siteadmin",
                "cpuhard",
                "運営チーム",
                "管理员小王",
                "官方客服",
                "Guest",
                "deleted_player",
                "운영자1",
                "게스트",
            ],
        ),
    ],
)
def test_a_refusal_gives_its_reason(reason, refused):
    for name in refused:
        with pytest.raises(ValidationError, match=reason):
            names.clean(name)


@pytest.mark.parametrize(
    ("taken", "wanted", "reason"),
    [
        ("oliver", "OLIVER", "is taken"),
        ("oliver", "0liver", "looks too much like"),
        ("oliver", "oIiver", "looks too much like"),
        ("oliver", "oli\u0307ver", "looks too much like"),
        ("oliver", "\u1d0fliver", "looks too much like"),
        ("modem", "modern", "looks too much like"),
        ("coco", "\u0441\u043e\u0441\u043e", "looks too much like"),
        ("タロー", "夕口一", "looks too much like"),
    ],
)
def test_a_look_alike_of_a_taken_name_is_refused(db, taken, wanted, reason):
    User.objects.create(username=taken)
    with pytest.raises(ValidationError, match=reason):
        User().require_name_free(wanted)
