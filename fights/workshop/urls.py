from django.urls import path

from fights.workshop import files

urlpatterns = [
    path("rulebooks/", files.index, name="rulebooks"),
    path("rulebooks/<slug:rulebook>/remove/", files.remove, name="remove_rulebook"),
    path("rules/<slug:ruleset>/rulebook.toml", files.download, name="download_rulebook"),
]
