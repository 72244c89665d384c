"""QR codes of the site's own links."""

import ipaddress
from functools import lru_cache

import segno
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString


def qr_code(request: HttpRequest, link: str) -> SafeString | None:
    """The link as an SVG, or None where it would lead a phone to itself."""
    return None if _is_loopback(request) else svg_of(link)


@lru_cache(maxsize=64)
def svg_of(link: str) -> SafeString:
    """Cached, because a whole class loads the same page and drawing one costs more than the page."""
    return SafeString(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3))


def _is_loopback(request: HttpRequest) -> bool:
    host = split_domain_port(request.get_host())[0].strip("[]")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
