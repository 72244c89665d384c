import re

import pytest
from django.conf import settings


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/admin/login/", "/no-such-page/", "/?nul=%00"])
def test_every_page_has_a_strict_content_security_policy(guest, path):
    policy = set(guest.get(path, follow=True)["Content-Security-Policy"].split("; "))
    assert policy == {
        "default-src 'self'",
        "base-uri 'none'",
        "object-src 'none'",
        "frame-ancestors 'none'",
        "form-action 'self'",
    }


def test_no_template_holds_an_inline_script_or_style():
    inline = re.compile(r"""<script(?![^>]*(\bsrc=|application/(ld\+)?json))|<style|\s(style|on[a-z]+)=["']""")
    templates = [path for path in (settings.ASSETS_DIR / "templates").rglob("*.html") if "email" not in path.parts]
    assert templates
    assert [path.name for path in templates if inline.search(path.read_text(encoding="utf-8"))] == []
