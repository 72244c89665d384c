"""The contact form. A message is stored first and mailed afterwards, so a mail outage loses nothing."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.mail import EmailMessage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.fields import AddressField
from accounts.mail import MailNotSent, deliver
from accounts.models import User
from hitblow_site.base.web import limits
from hitblow_site.base.web.forms import do_once
from hitblow_site.base.web.navigation import refusals_as_messages
from hitblow_site.pages.models import Message


class ContactForm(forms.ModelForm[Message]):
    email = AddressField(help_text=gettext_lazy("So that we can reply."))

    class Meta:
        model = Message
        fields = ["email", "text"]
        widgets = {"text": forms.Textarea({"rows": 7})}


def contact(request: HttpRequest) -> HttpResponse:
    user = request.user if request.user.is_authenticated else None
    form = ContactForm(request.POST or None, instance=Message(user=user, email=user.email if user else ""))

    def save() -> int:
        limits.spend("contact", user.pk if user else limits.address_of(request))
        return form.save().pk

    if form.is_valid():
        with refusals_as_messages(request):
            do_once(request, "contact", save)
            if form.instance.pk:  # a second tap has saved nothing
                forward(form.instance)
            messages.success(request, _("Thank you. Your message has reached us."))
            return redirect("contact")
    return render(request, "pages/contact.html", {"form": form})


def forward(message: Message) -> bool:
    """Mails `message` to the operator, unless another process has. False if it has to wait."""
    superusers = User.objects.filter(is_superuser=True, is_active=True).exclude(email="")
    to = [settings.OPERATOR_EMAIL] if settings.OPERATOR_EMAIL else list(superusers.values_list("email", flat=True))
    if not settings.SMTP or not to:
        return False
    row = Message.objects.filter(pk=message.pk)
    if row.filter(mailed=False).update(mailed=True):
        subject = f"[Hit & Blow] Contact message {message.pk}"
        try:
            deliver(EmailMessage(subject, message.text, to=to, reply_to=[message.email]))
        except MailNotSent:
            row.update(mailed=False)
            return False
    return True
