"""Each waits for the page it may lead to, since a test can type before that page's scripts run."""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state()


def follow(page, name, *, exact=True):
    page.get_by_role("link", name=name, exact=exact).first.click()
    page.wait_for_load_state()
