"""A GM at a laptop with the demo campaign, and players on phones."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def card(page, name):
    return page.get_by_role("article", name=name)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(page):
    """Press Enter, once no button is ignoring presses for having just taken another's place."""
    page.wait_for_load_state()
    expect(page.locator(".button[aria-disabled=true]")).to_have_count(0)
    page.keyboard.press("Enter")


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


class Evening:
    def __init__(self, gm, device):
        self.gm, self.device = gm, device
        self.ford = gm.url
        self.campaign = gm.url.split("battles/")[0]

    def link(self, label, button):
        self.gm.goto(f"{self.campaign}players/")
        if self.gm.get_by_role("button", name=button).count():
            press(self.gm, button)
        return self.gm.get_by_role("textbox", name=label).input_value()

    def seat(self, name, *armies, **settings):
        invitation = self.link("Invitation", "Invite players")
        phone = self.device(390, 844, has_touch=True, **settings)
        phone.goto(invitation)
        phone.fill("[name=name]", name)
        phone.keyboard.press("Enter")
        # The GM's list gains them, and then their own page gains its army, each with no reload.
        self.gm.get_by_role("listitem").filter(has_text=name).get_by_role("link").click()
        for army in armies:
            self.gm.get_by_role("group", name="Armies").get_by_label(army).check()
        press(self.gm, "Save")
        for army in armies:
            expect(phone.locator("main")).to_contain_text(army)
        return phone

    def display(self, width=1920, height=1080):
        screen = self.device(width, height)
        screen.goto(self.link("Table display", "Make the display’s link"))
        return screen

    def start_the_ford(self):
        self.gm.goto(self.ford)
        press(self.gm, "Start the battle")
        press(self.gm, "Confirm the tactics")
        press(self.gm, "Skip to melee")
        expect(self.gm.locator("#main")).to_have_text("Resolve melee round 1")

    def start_a_siege_of_three_against_four(self):
        gm = self.gm
        gm.goto(f"{self.campaign}armies/new/")
        gm.fill("[name=name]", "Bone Pickers")
        gm.select_option("[name=faction]", label="The Horde")
        press(gm, "Save")
        gm.goto(f"{self.campaign}battles/")
        follow(gm, "Siege of Highbridge")
        follow(gm, "Edit the setup")
        for army in ("Ford Guard", "Wolf Riders", "Bone Pickers"):
            gm.locator(".muster > .pick", has_text=army).locator("input").check()
        gm.locator(".muster", has_text="Ford Guard").locator("[name$=fortified]").check()
        press(gm, "Save")
        press(gm, "Start the battle")
        expect(gm.get_by_role("article")).to_have_count(7)


def claim(page, site):
    page.goto(site.owner_link)
    for name, value in (("username", "gm"), ("password1", "ford-at-dawn"), ("password2", "ford-at-dawn")):
        page.fill(f"[name={name}]", value)
    page.keyboard.press("Enter")
    page.wait_for_url(f"{site.address}/")


def open_demo(page, of="games"):
    page.click(f"[data-once]:has([name=of][value={of}]) button")
    page.wait_for_url("**/battles/*/")
    return page
