"""The changes that this app records in the chronicle."""

from campaigns.history.chronicle import ChangeType
from rulesets.core.text import phrase as _

RAISED = ChangeType("army-raised", _("{subject} was raised."), "armies")
EDITED = ChangeType("army-edited", _("{subject} was edited."), "armies")
ASSIGNED = ChangeType("commander-assigned", _("{subject} changed commander."), "commanders")
PROMOTED = ChangeType("soldier-promoted", _("{subject} was promoted from the ranks."), "commanders")
TRAINING = ChangeType("training-begun", _("{subject} began to train."), "armies")
DETACHED = ChangeType("army-detached", _("{subject} was detached from its unit type."), "armies")
TACTIC_LEARNED = ChangeType("tactic-learned", _("{subject} learned a tactic."), "armies")
BOUGHT = ChangeType("resource-bought", _("A resource was bought for {subject}."), "armies")
GIVEN_UP = ChangeType("resource-given-up", _("{subject} gave up a resource."), "armies")
TAKEN_OUT = ChangeType("store-emptied", _("Taken out of store: {subject}."), "armies")
DISBANDED = ChangeType("army-disbanded", _("{subject} was disbanded."), "armies")
ARREARS_PAID = ChangeType("arrears-paid", _("Arrears were paid: {subject}."), "treasury")
PAY_ORDERED = ChangeType("pay-ordered", _("The order of pay was changed for {subject}."), "treasury")
STATIONED = ChangeType("army-stationed", _("{subject} went into reserve."), "armies")
CALLED_UP = ChangeType("army-called-up", _("{subject} left the reserve."), "armies")
COMBINED = ChangeType("armies-combined", _("Two armies were combined into {subject}."), "armies")
SPLIT = ChangeType("army-split", _("{subject} was split in two."), "armies")
REFORMED = ChangeType("army-reformed", _("{subject} was reformed, a size smaller."), "armies")
IMPORTED = ChangeType("armies-imported", _("Imported: {subject}."), "armies")
UPLOADED = ChangeType("order-of-battle-uploaded", _("An order of battle was uploaded."), "armies")
REVISED = ChangeType("revised-by-admin", _("An admin edited {subject}."), undoable=False)
