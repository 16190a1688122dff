from django.urls import path

from fights.community.audience import views

urlpatterns = [
    path("following/", views.following, name="following"),
    path("following/<int:followed_id>/", views.followed_fight, name="followed_fight"),
    path("fighters/<int:character_id>/follow/", views.character, name="follow_character"),
]
