from django.urls import path

from fights.community.privacy import views

urlpatterns = [
    path("account/data/", views.your_data, name="your_data"),
    path("account/data/download/", views.download_data, name="download_data"),
    path("account/delete/", views.delete, name="delete_account"),
]
