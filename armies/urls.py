from django.urls import path

from armies.views import armies, barracks, importing, library, rulebook

# The roster and the sheet, which players can open too, are in theater/urls.py.
urlpatterns = [
    path("armies/import/", importing.choose_source, name="import"),
    path("armies/import/confirm/", importing.confirm, name="import-confirm"),
    path("armies/new/", armies.edit_army, name="army-new"),
    path("armies/new/preview/", armies.preview),
    path("armies/<slug:key>/edit/", armies.edit_army, name="army-edit"),
    path("armies/<slug:key>/edit/preview/", armies.preview),
    path("armies/<slug:key>/detach/", armies.detach, name="army-detach"),
    path("armies/<slug:key>/learn/", armies.learn, name="army-learn"),
    path("armies/<slug:key>/remove/", armies.remove_army, name="army-remove"),
    path("armies/<slug:key>/arrears/", armies.pay_arrears, name="army-arrears"),
    path("armies/<slug:key>/do/<slug:name>/", armies.act, name="army-act"),
    path("stores/<slug:key>/do/<slug:name>/", armies.act_on_store, name="store-act"),
    path("barracks/", barracks.show, name="barracks"),
    path("barracks/<slug:kind>/new/", barracks.edit_fighter, name="fighter-new"),
    path("barracks/<slug:kind>/<slug:key>/edit/", barracks.edit_fighter, name="fighter-edit"),
    path("barracks/<slug:kind>/<slug:key>/remove/", barracks.remove_fighter, name="fighter-remove"),
    path("unit-types/", library.library, name="library"),
    path("unit-types/new/", library.edit_type, name="unit-type-new"),
    path("unit-types/new/preview/", library.preview_type),
    path("unit-types/<slug:key>/", library.raise_army, name="unit-type"),
    path("unit-types/<slug:key>/preview/", library.preview_raising),
    path("unit-types/<slug:key>/edit/", library.edit_type, name="unit-type-edit"),
    path("unit-types/<slug:key>/edit/preview/", library.preview_type),
    path("unit-types/<slug:key>/remove/", library.remove_type, name="unit-type-remove"),
    path("rulebook/", rulebook.rulebook, name="rulebook"),
    path("rulebook/new/", rulebook.edit_entry, name="entry-new"),
    path("rulebook/<slug:key>/edit/", rulebook.edit_entry, name="entry-edit"),
    path("rulebook/<slug:key>/remove/", rulebook.remove_entry, name="entry-remove"),
]
