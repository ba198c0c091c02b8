from bakery.models import Loaf
from django.contrib import admin

admin.site.register(Loaf, list_display=["name", "flour", "stock"], list_filter=["flour"], search_fields=["name"])
