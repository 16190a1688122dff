from django.urls import path

from fights.community.moderation import views
from fights.community.moderation.admin import site

urlpatterns = [
    path("site-rules/", views.site_rules, name="site_rules"),
    path("fights/<int:fight_id>/posts/<int:number>/report/", views.report_post, name="report_post"),
    path("watch/<slug:secret>/posts/<int:number>/report/", views.report_post, name="report_post"),
    path("fights/<int:fight_id>/talk/<int:number>/report/", views.report_remark, name="report_remark"),
    path("fights/<int:fight_id>/report/", views.report_fight, name="report_fight"),
    path("watch/<slug:secret>/report/", views.report_fight, name="report_fight"),
    path("invite/<slug:secret>/report/", views.report_challenge, name="report_challenge"),
    path("admin/", site.urls),
]
