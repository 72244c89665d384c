// Over Django's catalog script. makemessages finds these calls by name, and only outside template literals.

export function _(message, values = {}) {
  return django.interpolate(django.gettext(message), values, true);
}

export function ngettext(singular, plural, count, values = {}) {
  return django.interpolate(django.ngettext(singular, plural, count), { count: number(count), ...values }, true);
}

export function number(value) {
  return value.toLocaleString(document.documentElement.lang);
}
