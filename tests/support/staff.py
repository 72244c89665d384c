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
