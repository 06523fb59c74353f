"""The changes that this app records in the chronicle."""

from campaigns.history.chronicle import ChangeType
from rulesets.core.text import phrase

RAISED = ChangeType("army-raised", phrase("{subject} was raised."), "armies")
EDITED = ChangeType("army-edited", phrase("{subject} was edited."), "armies")
ASSIGNED = ChangeType("commander-assigned", phrase("{subject} changed commander."), "commanders")
PROMOTED = ChangeType("soldier-promoted", phrase("{subject} was promoted from the ranks."), "commanders")
TRAINING = ChangeType("training-begun", phrase("{subject} began to train."), "armies")
DETACHED = ChangeType("army-detached", phrase("{subject} was detached from its army template."), "armies")
TACTIC_LEARNED = ChangeType("tactic-learned", phrase("{subject} learned a tactic."), "armies")
BOUGHT = ChangeType("resource-bought", phrase("A resource was bought for {subject}."), "armies")
GIVEN_UP = ChangeType("resource-given-up", phrase("{subject} gave up a resource."), "armies")
TAKEN_OUT = ChangeType("store-emptied", phrase("Taken from the stockpile: {subject}."), "armies")
DISBANDED = ChangeType("army-disbanded", phrase("{subject} was disbanded."), "armies")
ARREARS_PAID = ChangeType("arrears-paid", phrase("Arrears were paid: {subject}."), "treasury")
PAY_ORDERED = ChangeType("pay-ordered", phrase("The pay priority of {subject} was changed."), "treasury")
STATIONED = ChangeType("army-stationed", phrase("{subject} went into reserve."), "armies")
CALLED_UP = ChangeType("army-called-up", phrase("{subject} left the reserve."), "armies")
COMBINED = ChangeType("armies-combined", phrase("Two armies were combined into {subject}."), "armies")
SPLIT = ChangeType("army-split", phrase("{subject} was split in two."), "armies")
REFORMED = ChangeType("army-reformed", phrase("{subject} was reformed, a size smaller."), "armies")
IMPORTED = ChangeType("armies-imported", phrase("Imported: {subject}."), "armies")
UPLOADED = ChangeType("order-of-battle-uploaded", phrase("An order of battle was uploaded."), "armies")
REVISED = ChangeType("revised-by-admin", phrase("An admin edited {subject}."), undoable=False)
