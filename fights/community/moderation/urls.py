from django.urls import path

from fights.community.moderation import staff_pages, views
from fights.community.moderation.admin import site
from fights.community.moderation.cases.players import PlayerCase
from fights.community.moderation.cases.reported import HiddenPostCase, HiddenWordsCase, ReportCase
from fights.community.moderation.cases.rulebooks import RulebookCase

urlpatterns = [
    path("site-rules/", views.site_rules, name="site_rules"),
    path("fights/<int:fight_id>/posts/<int:number>/report/", views.report_post, name="report_post"),
    path("watch/<slug:secret>/posts/<int:number>/report/", views.report_post, name="report_post"),
    path("fights/<int:fight_id>/talk/<int:number>/report/", views.report_remark, name="report_remark"),
    path("fights/<int:fight_id>/chat/<int:number>/report/", views.report_chat_line, name="report_chat_line"),
    path("watch/<slug:secret>/chat/<int:number>/report/", views.report_chat_line, name="report_chat_line"),
    path("fights/<int:fight_id>/report/", views.report_fight, name="report_fight"),
    path("watch/<slug:secret>/report/", views.report_fight, name="report_fight"),
    path("invite/<slug:secret>/report/", views.report_challenge, name="report_challenge"),
    path("fighters/<int:character_id>/report/", views.report_character, name="report_character"),
    path("rules/<slug:rulebook>/report/", views.report_rulebook, name="report_rulebook"),
    path("staff/reports/", staff_pages.reports, name="reports"),
    path("staff/reports/<int:case_id>/", staff_pages.case, {"kind": ReportCase}, name="report"),
    path("staff/hidden-posts/", staff_pages.hidden_posts, name="hidden_posts"),
    path("staff/hidden-posts/<int:case_id>/", staff_pages.case, {"kind": HiddenPostCase}),
    path("staff/hidden-words/", staff_pages.hidden_words, name="hidden_words"),
    path("staff/hidden-words/<int:case_id>/", staff_pages.case, {"kind": HiddenWordsCase}),
    path("staff/players/", staff_pages.players, name="players"),
    path("staff/players/<int:case_id>/", staff_pages.case, {"kind": PlayerCase}, name="player_case"),
    path("staff/log/", staff_pages.log, name="staff_log"),
    path("staff/rulebooks/", staff_pages.rulebooks, name="staff_rulebooks"),
    path("staff/rulebooks/<int:case_id>/", staff_pages.case, {"kind": RulebookCase}, name="rulebook_case"),
    path("admin/", site.urls),
]
