from django.urls import path

from fights.community.moderation import views
from fights.community.moderation.admin import site

urlpatterns = [
    path("site-rules/", views.site_rules, name="site_rules"),
    path("fights/<int:fight_id>/posts/<int:number>/report/", views.report_post, name="report_post"),
    path("watch/<slug:secret>/posts/<int:number>/report/", views.report_post, name="report_post"),
    path("admin/", site.urls),
]
