"""A page in WebKit as a player handles it. Everything is found by CSS selector, and waited for."""

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from games import store

NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    NoSuchElementException,
    StaleElementReferenceException,
)


def part(name):
    return f'[data-part="{name}"]'


ROWS = f"{part('history')} [data-code]"


class Page:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site

    def open(self, path, visitor=None):
        if visitor:
            self.open("/robots.txt")  # a cookie can be set only from its own site
            for name, cookie in visitor.cookies.items():
                self.browser.add_cookie({"name": name, "value": cookie.value})
        self.browser.get(self.site + path)

    def forget(self):
        self.open("/robots.txt")
        self.browser.delete_all_cookies()
        self.run("localStorage.clear(); sessionStorage.clear()")

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def until(self, condition, failure):
        """The first true value of `condition`. The timeout only ends a test that has failed."""
        return WebDriverWait(self.browser, 20, 0.03, NOT_YET).until(lambda _: condition(), failure)

    def find(self, selector):
        return self.until(lambda: self.browser.find_element(By.CSS_SELECTOR, selector), f"there is no {selector}")

    def tap(self, selector):
        """Waits until the control takes taps, which one that has just appeared does not."""
        self.until(lambda: self.find(selector).click() or True, f"{selector} takes no tap")

    def fill(self, **fields):
        for name, text in fields.items():
            self.find(f'main [name="{name}"]').send_keys(text)

    def expect(self, selector, text):
        """Reads textContent, because this driver's own `text` can come back empty."""
        self.until(lambda: text in self.find(selector).get_property("textContent"), f"no {text!r} in {selector}")

    def game(self):
        """The game on the board, once the board is drawn."""
        self.find(f"{part('history')} li")
        return store.load(self.browser.current_url.split("/")[-2])

    def guess(self, code):
        """Taps a guess in, and waits for its row."""
        for symbol in code:
            self.tap(f'.key[data-symbol="{symbol}"]')
        self.tap(part("submit"))
        self.find(f'{ROWS}[data-code="{code}"]')
