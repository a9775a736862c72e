"""The studio's page, as a test drives it."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.web.serving import studio_in

PATIENCE = 180_000  # milliseconds, for a first compile on a busy machine
expect.set_options(timeout=PATIENCE)

_PLAY_ON = """async (most) => {
    let [made, luck] = [0, 1];
    for (; made < most && !document.querySelector(".result, .turn .fault"); made += 1) {
        const moves = document.querySelectorAll(".move");
        luck = (luck * 48271) % 2147483647;
        moves[luck % moves.length].click();
        do await new Promise((resolve) => setTimeout(resolve, 10));
        while (document.querySelector(".turn").ariaBusy === "true");
    }
    return made;
}"""
_DROP = """(element, [name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
_FAULTY = ".figures > .fault, main > .page > .fault"


class StudioPage:
    def __init__(self, page, folder):
        self.page, self.folder, self.source = page, folder, None
        self.figures, self.dialog = page.locator(".figures"), page.get_by_role("dialog")
        self.fault, self.log = page.locator(_FAULTY), page.get_by_role("log")

    def go(self, screen):
        self.page.get_by_role("link", name=screen, exact=True).click()
        expect(self.page.locator("nav [aria-current]")).to_have_text(screen)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def labelled(self, name):
        return self.page.get_by_label(name, exact=True)

    def field(self, name):
        """The control under a label that also holds a note."""
        label = self.page.locator(".label").and_(self.page.get_by_text(name, exact=True))
        return self.page.locator(".field", has=label).locator("select, input, textarea")

    def choose(self, source):
        self.source = source
        self.go("Games")
        self.page.locator(f'[data-source="{source}"]').click()
        self.settle()

    def drop(self, selector, name, text):
        self.page.locator(selector).evaluate(_DROP, [name, text])

    def type(self, label, text):
        self.labelled(label).fill(str(text))
        self.labelled(label).press("Enter")

    def settle(self, after=0):
        """Waits for final figures of a later revision, and fails at once on a fault."""
        self.page.wait_for_function(
            """([after, faulty]) => {
                const { state, revision } = document.querySelector(".figures")?.dataset ?? {};
                return (state === "final" && Number(revision) > after) || document.querySelector(faulty);
            }""",
            arg=[after, _FAULTY],
        )
        assert self.fault.all_inner_texts() == []

    @contextmanager
    def changing(self):
        before = int(self.figures.get_attribute("data-revision"))
        yield
        self.settle(before)

    def tile(self, metric):
        return self.page.locator(f'.tile[data-metric="{metric}"]').first

    def value(self, metric):
        return float(self.tile(metric).locator(".value").inner_text().split()[0].rstrip("%"))

    def save(self, name):
        self.button("Save…").click()
        self.field("Name").fill(name)
        self.button("Save").click()

    def deal(self):
        self.go("Play")
        self.page.wait_for_selector(".seating, .turn")
        self.button("Deal").or_(self.button("New deal")).click()
        self.await_turn()

    def await_turn(self):
        self.page.wait_for_selector(".turn[aria-busy=false], .seating .fault")
        assert self.page.locator(".fault").all_inner_texts() == []

    def play_on(self, most=10_000):
        made = self.page.evaluate(_PLAY_ON, most)
        self.await_turn()
        return made

    def overflows(self):
        """The parts that would have to be scrolled sideways."""
        return self.page.evaluate(
            """[...document.querySelectorAll("html, main, .bar, .figures, .felt, .desk, .controls .body")]
                .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className)"""
        )


@contextmanager
def page_at(browser, address, folder):
    """At the narrowest width that is promised. It must raise no error, and ask no other server."""
    with browser.new_context(viewport={"width": 1024, "height": 740}, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE)
        page, complaints = context.new_page(), []
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("console", lambda line: "Content Security" in line.text and complaints.append(line.text))
        page.on(
            "request",
            lambda request: request.url.startswith("http://127.0.0.1:") or complaints.append(request.url),
        )
        page.goto(address)
        yield StudioPage(page, folder)
        assert complaints == []


@contextmanager
def studio_page(browser, folder, scenario=None, **options):
    with studio_in(folder, scenario, **options) as running, page_at(browser, running.address, folder) as page:
        yield page
