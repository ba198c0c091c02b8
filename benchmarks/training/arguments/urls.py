from django.apps import apps
from django.contrib import admin
from django.urls import URLResolver, include, path

urlpatterns: list[URLResolver] = [path("admin/", admin.site.urls)]
if apps.is_installed("demo"):
    urlpatterns.append(path("school/", include("demo.urls")))
