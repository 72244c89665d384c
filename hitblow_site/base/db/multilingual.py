"""A name and a description that staff can write in each of the site's languages."""

from typing import Self

from django.db import models
from django.utils.translation import get_language

TEXT_FIELDS = ("name", "description")


class Text(str):
    """What staff typed, with the code of its language if they gave one. The filter `with_lang` marks it in a page."""

    language = ""

    @classmethod
    def written_in(cls, language: str, typed: str) -> Self:
        text = cls(typed)
        text.language = language
        return text


class Multilingual(models.Model):
    """For a model whose own `name` and `description` are its first text, which may be in any language.

    Pages show `local_name` and `local_description`. What is stored or broadcast holds the first text, so that it is
    the same for everyone. The translations share one column, so a new language needs no migration.
    """

    language = models.CharField(max_length=10, blank=True, help_text="Of the first text, if it is known.")
    translations = models.JSONField(default=dict, editable=False, help_text='Such as {"ja": {"name": "…"}}.')

    class Meta:
        abstract = True

    @property
    def local_name(self) -> Text:
        return self._for_reader("name")

    @property
    def local_description(self) -> Text:
        return self._for_reader("description")

    def translation(self, language: str, field: str) -> str:
        """Empty if there is none."""
        return str(self.translations.get(language, {}).get(field, ""))

    def translate(self, language: str, field: str, text: str) -> None:
        """Sets one translation, or removes it if `text` is empty. The caller saves."""
        texts = {name: each for name, each in (self.translations.get(language, {}) | {field: text}).items() if each}
        self.translations = {code: each for code, each in (self.translations | {language: texts}).items() if each}

    def _for_reader(self, field: str) -> Text:
        """In the active language, or else the first text. Each field falls back by itself."""
        language = get_language()
        if translated := self.translation(language, field):
            return Text.written_in(language, translated)
        return Text.written_in(self.language, getattr(self, field))
