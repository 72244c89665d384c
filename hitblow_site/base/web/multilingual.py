"""The admin's form for a `Multilingual` model: the first text, and then the other languages, folded away."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest

from hitblow_site.base.db.multilingual import TEXT_FIELDS, Multilingual
from hitblow_site.base.web.staff import Row, StaffAdmin


def _translation_fields() -> dict[str, tuple[str, str]]:
    """The form's name for each translation, such as "name_ja", with its language and the field that it translates."""
    return {f"{field}_{code}": (code, field) for code, _own_name in settings.LANGUAGES for field in TEXT_FIELDS}


class MultilingualForm(forms.ModelForm[Any]):
    """Each translation is a field of its own, so that two people can edit different languages at once."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update({name: self.instance.translation(*place) for name, place in _translation_fields().items()})

    def clean(self) -> dict[str, Any]:
        """Refuses a translation into the first text's own language, which would hide later edits of that text."""
        super().clean()
        for name, (code, _field) in _translation_fields().items():
            if code == self.cleaned_data.get("language") and self.cleaned_data.get(name):
                self.add_error(name, "The first text is in this language. Empty this, or change “Written in”.")
        return self.cleaned_data

    def save(self, commit: bool = True) -> Any:
        for name, (code, field) in _translation_fields().items():
            if name in self.cleaned_data:
                self.instance.translate(code, field, self.cleaned_data[name])
        return super().save(commit)


class MultilingualAdmin(StaffAdmin[Row]):
    """Begin `get_fieldsets` with `text_fieldsets`."""

    search_fields = ["name", *(f"translations__{code}__name" for code, _own_name in settings.LANGUAGES)]

    def text_fieldsets(self, request: HttpRequest, row: Multilingual | None) -> list[Any]:
        first = (None, {"fields": [*TEXT_FIELDS, "language"]})
        if row and not self.has_change_permission(request):
            return [(None, {"fields": [*TEXT_FIELDS, "translations"]})]
        written = [own_name for code, own_name in settings.LANGUAGES if row and code in row.translations]
        others = {
            "fields": list(_translation_fields()),
            "classes": ["collapse"],
            "description": "Where a box is left empty, readers of that language get the first text.",
        }
        return [first, (f"Other languages: {', '.join(written) or 'none yet'}", others)]

    def get_readonly_fields(self, request: HttpRequest, obj: Row | None = None) -> Any:
        return [*super().get_readonly_fields(request, obj), "translations"]

    def get_form(self, request: HttpRequest, obj: Row | None = None, change: bool = False, **kwargs: Any) -> Any:
        language = forms.ChoiceField(
            label="Written in",
            choices=[("", "Not stated"), *settings.LANGUAGES],
            required=False,
            help_text="It helps browsers to choose the right font and voice.",
        )
        fields = {name: self._field_for(request, *place) for name, place in _translation_fields().items()}
        form = type(self.form.__name__, (MultilingualForm, self.form), {"language": language, **fields})
        return super().get_form(request, obj, change, form=form, **kwargs)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and db_field.name == "description":
            field.widget.attrs["rows"] = 3
        return field

    def _field_for(self, request: HttpRequest, code: str, name: str) -> forms.Field:
        """A translation has the limits of the text that it translates."""
        field: forms.Field = self.formfield_for_dbfield(self.opts.get_field(name), request)
        field.label = f"{field.label} in {dict(settings.LANGUAGES)[code]}"
        field.required, field.help_text = False, ""
        field.widget.attrs["lang"] = code
        return field
