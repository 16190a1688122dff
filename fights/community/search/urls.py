from django.urls import path

from fights.community.search import views

urlpatterns = [path("search/", views.search, name="search")]
