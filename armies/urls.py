from django.urls import path

from armies import views as armies
from armies.barracks import views as barracks
from armies.barracks.divisions import views as divisions
from armies.barracks.knights import views as knights
from armies.bestiary import views as bestiary
from armies.importing import views as importing
from armies.raising import views as raising
from armies.rulebook import views as rulebook
from armies.unit_types import views as unit_types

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
    path("barracks/foes/", knights.show, name="foes"),
    path("barracks/foes/new/", knights.edit_foe, name="foe-new"),
    path("barracks/foes/<slug:key>/edit/", knights.edit_foe, name="foe-edit"),
    path("barracks/foes/<slug:key>/remove/", knights.remove_foe, name="foe-remove"),
    path("barracks/tables/", knights.edit_tables, name="knight-tables"),
    path("barracks/<slug:kind>/new/", barracks.edit_fighter, name="fighter-new"),
    path("barracks/<slug:kind>/<slug:key>/edit/", barracks.edit_fighter, name="fighter-edit"),
    path("barracks/<slug:kind>/<slug:key>/remove/", barracks.remove_fighter, name="fighter-remove"),
    path("divisions/", divisions.show, name="divisions"),
    path("divisions/tables/", divisions.edit_tables, name="division-tables"),
    path("divisions/nations/new/", divisions.edit_nation, name="nation-new"),
    path("divisions/nations/<slug:key>/edit/", divisions.edit_nation, name="nation-edit"),
    path("divisions/nations/<slug:key>/remove/", divisions.remove_nation, name="nation-remove"),
    path("divisions/export/<slug:kind>/", divisions.export, name="divisions-export"),
    path("unit-types/", unit_types.library, name="library"),
    path("unit-types/new/", unit_types.edit_type, name="unit-type-new"),
    path("unit-types/new/preview/", unit_types.preview_type),
    path("unit-types/<slug:key>/", raising.raise_army, name="unit-type"),
    path("unit-types/<slug:key>/preview/", raising.preview_raising),
    path("unit-types/<slug:key>/edit/", unit_types.edit_type, name="unit-type-edit"),
    path("unit-types/<slug:key>/edit/preview/", unit_types.preview_type),
    path("unit-types/<slug:key>/remove/", unit_types.remove_type, name="unit-type-remove"),
    path("bestiary/", bestiary.show, name="bestiary"),
    path("bestiary/<slug:key>/", bestiary.raise_army, name="soldiers"),
    path("bestiary/<slug:key>/preview/", bestiary.preview),
    path("rulebook/", rulebook.rulebook, name="rulebook"),
    path("rulebook/new/", rulebook.edit_entry, name="entry-new"),
    path("rulebook/<slug:key>/edit/", rulebook.edit_entry, name="entry-edit"),
    path("rulebook/<slug:key>/remove/", rulebook.remove_entry, name="entry-remove"),
]
