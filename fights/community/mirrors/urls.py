from django.urls import path

from fights.community.mirrors import views

urlpatterns = [path("fights/<int:fight_id>/mirror/", views.mirror_page, name="mirror")]
