from html.parser import HTMLParser

from django.contrib.auth.models import Group
from django.urls import reverse


def appoint(visitor, group):
    visitor.user.is_staff = True
    visitor.user.save()
    visitor.user.groups.add(Group.objects.get(name=group))
    return visitor


def admin_url(model, view="changelist", *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def act(visitor, action, *rows, **more):
    """Ticks `rows` in their admin list and runs `action` on them."""
    form = {"action": action, "_selected_action": [row.pk for row in rows], **more}
    return visitor.post(admin_url(rows[0]), form, follow=True)


def force_rename(visitor, *users):
    """From a list that shows each of `users` under the name that the object holds."""
    return act(visitor, "force_rename", *users, **{f"name_of_{user.pk}": user.username for user in users})


def listed(visitor, model, **query):
    return list(visitor.get(admin_url(model), query).context["cl"].result_list)


class OpenForm(HTMLParser):
    """A row's admin page, or a model's page for adding one, left open in a browser.

    `save` sends what it holds, and keeps it if it comes back refused.
    """

    def __init__(self, visitor, row):
        super().__init__()
        self.url = admin_url(row, "add") if isinstance(row, type) else admin_url(row, "change", row.pk)
        self.visitor, self.values, self.inside = visitor, {}, None
        self.feed(visitor.get(self.url).text)

    def save(self, **typed):
        response = self.visitor.post(self.url, self.values | typed, follow=True)
        self.values = {}
        self.feed(response.text)
        return response

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        kind = attributes.get("type")
        if tag in ("select", "textarea"):
            self.inside = attributes["name"]
        elif tag == "option" and "selected" in attributes:
            self.values.setdefault(self.inside, []).append(attributes["value"])
        elif tag == "input" and kind != "submit" and (kind != "checkbox" or "checked" in attributes):
            self.values[attributes.get("name", "")] = attributes.get("value", "on" if kind == "checkbox" else "")

    def handle_data(self, text):
        if self.inside and self.lasttag == "textarea":
            self.values[self.inside] = "\r\n".join(text.removeprefix("\n").splitlines())

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.inside = None
