from django.contrib.sitemaps.views import sitemap
from django.urls import path
from django.views.generic import TemplateView

from hitblow_site.pages import catalog, contact, dismissals, export, guide, robots
from hitblow_site.pages.home import views as home
from hitblow_site.pages.profile import views as profile

urlpatterns = [
    path("", home.home, name="home"),
    path("unfinished/", home.unfinished_games, name="unfinished"),
    path("announcements/<int:bulletin_id>/dismiss/", dismissals.dismiss, name="dismiss_bulletin"),
    path("guide/", guide.guide, name="guide"),
    path("privacy/", TemplateView.as_view(template_name="pages/privacy.html"), name="privacy"),
    path("terms/", TemplateView.as_view(template_name="pages/terms.html"), name="terms"),
    path("contact/", contact.contact, name="contact"),
    path("progress/", profile.progress, name="progress"),
    path("players/<path:name>/", profile.profile, name="profile"),
    path("accounts/export/", export.download, name="export"),
    path("i18n/<language>.<digest>.js", catalog.catalog, name="catalog"),
    path("robots.txt", robots.robots),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": robots.PublicPages}}, name="sitemap"),
    path("manifest.webmanifest", robots.manifest, name="manifest"),
    path("favicon.ico", robots.favicon),
]
