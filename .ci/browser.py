"""Reviews a small class in Chromium, from the first question to the filled gradebook.

    browser.py JUDGE...

JUDGE is the command that starts the judge. It runs in the current folder, which should
be empty. If PICTURES names a folder, a picture of each page is saved there.
"""

import base64
import csv
import io
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.ui import WebDriverWait

QUADRANT = """x = int(input("Enter x: "))
y = int(input("Enter y: "))
if x > 0 and y > 0:
    print("{}")
elif y > 0:
    print("{}")
elif x < 0:
    print("{}")
else:
    print("{}")
"""
# The server has no time-out. This is longer than those that servers usually have.
READING_SECONDS = 65
ONE_DOT = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"
WORK = {
    "A": ("task1.py", QUADRANT.format(1, 2, 3, 4).encode()),
    "B": ("main (2).py", QUADRANT.format("Top right", "Top left", "Bottom left", "Bottom right").encode()),
    "C": ("homework.py", QUADRANT.format("Quadrant I", "Quadrant II", "Quadrant III", "Quadrant IV").encode()),
    "D": ("screenshot.gif", base64.b64decode(ONE_DOT)),
    "E": ("quadrant.py", (QUADRANT.format(1, 2, 4, 3) + "# <script>document.title = 1</script>").encode()),
    "F": None,
}


def write_the_class() -> None:
    rows = ["Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments"]
    for number, (letter, work) in enumerate(WORK.items(), 1):
        rows.append(f"Participant {number},Pupil {letter},Submitted,,100.00,-,")
        if work:
            folder = Path(f"class/Pupil {letter}_{number}_assignsubmission_file")
            folder.mkdir(parents=True)
            (folder / work[0]).write_bytes(work[1])
    Path("grades.csv").write_text("\n".join(rows) + "\n")


class Teacher:
    def __init__(self) -> None:
        options = webdriver.ChromeOptions()
        # Chromium's own sandbox refuses to start as root, which CI is.
        for flag in ["--headless", "--no-sandbox", "--window-size=1280,860"]:
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": os.path.abspath("downloads")})
        self.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)

    def sees(self, text: str, picture: str = "") -> None:
        page = self.browser.find_element(By.TAG_NAME, "body").text
        assert text in page, f"no {text!r} in:\n{page}"
        if picture and "PICTURES" in os.environ:
            self.browser.save_screenshot(f"{os.environ['PICTURES']}/{picture}.png")

    def types(self, *keys: str) -> None:
        """Types at whatever has the focus, and waits for the next page."""
        wait = WebDriverWait(self.browser, 60)
        wait.until(lambda browser: browser.switch_to.active_element.tag_name != "body")
        page = self.browser.find_element(By.TAG_NAME, "body")
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()
        wait.until(staleness_of(page))

    def gives(self, mark: str) -> None:
        field = self.browser.find_element(By.NAME, "mark")
        field.clear()
        field.click()
        self.types(mark, Keys.ENTER)

    def clicks(self, xpath: str) -> None:
        page = self.browser.find_element(By.TAG_NAME, "body")
        self.browser.find_element(By.XPATH, xpath).click()
        WebDriverWait(self.browser, 60).until(staleness_of(page))


def change_the_mark_much_later(teacher: Teacher) -> None:
    teacher.clicks("//tr[contains(., 'Pupil A')]//td/a")
    teacher.gives("90")
    teacher.browser.back()
    time.sleep(READING_SECONDS)
    teacher.gives("95")
    teacher.sees("✎ 95")


def decide_in_two_tabs(teacher: Teacher) -> None:
    teacher.clicks("//tr[contains(., 'Pupil B')]//td/a")
    first_tab, address = teacher.browser.current_window_handle, teacher.browser.current_url
    teacher.browser.switch_to.new_window("tab")
    teacher.browser.get(address)
    teacher.gives("60")
    teacher.browser.switch_to.window(first_tab)
    teacher.gives("80")
    teacher.sees("Saved now 60\nThat page sent 80", "conflict")
    teacher.clicks("//button[.='Save what is in the boxes']")


def review(teacher: Teacher) -> None:
    teacher.sees("2 questions are left", "class")
    teacher.types(Keys.ENTER)
    teacher.sees("Top right", "question")
    teacher.types(Keys.ENTER)
    teacher.sees("screenshot.gif", "files")
    assert teacher.browser.find_element(By.TAG_NAME, "img").get_property("naturalWidth") == 1
    teacher.types("40", Keys.TAB, "Hand in the <file>, please.", Keys.ENTER)
    teacher.sees("No questions are left", "finish")

    teacher.clicks("//nav/a")
    teacher.clicks("//tr[contains(., 'Pupil E')]//td/a")
    teacher.sees("<script>document.title = 1</script>", "work")
    teacher.browser.find_element(By.TAG_NAME, "textarea").send_keys("-5\n-5")
    teacher.clicks("//button[.='Run']")
    teacher.sees("Enter y: -5\n4")
    teacher.gives("75")
    teacher.sees("75", "decided")
    change_the_mark_much_later(teacher)
    decide_in_two_tabs(teacher)

    teacher.types(Keys.ENTER)
    teacher.browser.find_element(By.LINK_TEXT, "gradebook.csv").click()
    download = Path("downloads/gradebook.csv")
    WebDriverWait(teacher.browser, 60).until(lambda _: download.exists() and download.stat().st_size)
    grades = [row["Grade"] for row in csv.DictReader(io.StringIO(download.read_text("utf-8-sig")))]
    assert grades == ["95", "60", "100", "40", "75"], grades
    teacher.clicks("//button[.='Finish the review']")


def main() -> None:
    write_the_class()
    flags = "mark class --problem quadrant-selection --gradebook grades.csv -o out --review"
    judge = subprocess.Popen(sys.argv[1:] + flags.split(), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
    teacher = Teacher()
    try:
        teacher.browser.get(next(line for line in judge.stdout if line.startswith("http://")).strip())
        review(teacher)
        assert judge.wait(60) == 0
    finally:
        teacher.browser.quit()
        judge.kill()
    assert "Hand in the <file>, please." in Path("out/feedback/Pupil D.txt").read_text()
    print("ok: the review in a browser")


main()
