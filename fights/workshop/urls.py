from django.urls import include, path

from fights.workshop import editing, library, previews, sharing, starting

of_a_draft = [
    path("", editing.forms, name="draft_forms"),
    path("text/", editing.text, name="draft_text"),
    path("rulebook.toml", editing.download, name="download_draft"),
    path("odds/", previews.odds, name="draft_odds"),
    path("preview/", previews.preview, name="draft_preview"),
    path("lab/", previews.lab, name="draft_lab"),
    path("try/", previews.try_it, name="try_draft"),
    path("publish/", sharing.publish, name="publish_draft"),
    path("remove/", sharing.remove, name="remove_draft"),
]
urlpatterns = [
    path("rulebooks/", library.index, name="rulebooks"),
    path("workshop/", starting.quick_start, name="quick_start"),
    path("workshop/copy/", starting.other_ways, name="other_starts"),
    path("workshop/copy/<slug:ruleset>/", starting.copy, name="copy_rulebook"),
    path("workshop/<int:draft_id>/", include(of_a_draft)),
    path("rules/<slug:ruleset>/rulebook.toml", library.download, name="download_rulebook"),
    path("rules/<slug:rulebook>/changes/", sharing.changes, name="rulebook_changes"),
]
