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
from selenium.webdriver.remote.webelement import WebElement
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
CORNERS = QUADRANT.format("Top right", "Top left", "Bottom left", "Bottom right")
SWAPPED = QUADRANT.format(1, 2, 4, 3)
WORK = {
    "A": {"task1.py": QUADRANT.format(1, 2, 3, 4), "notes.md": "It was <fun>."},
    "B": {"main (2).py": CORNERS},
    "C": {"homework.py": "# Mine\n" + CORNERS},
    "D": {"screenshot.gif": base64.b64decode(ONE_DOT), "report.docx": b"PK\0"},
    "E": {"quadrant.py": SWAPPED + "# <script>document.title = 1</script>"},
    "F": {},
    "G": {"quadrant.py": QUADRANT.format("NE", "NW", "SW", "SE")},
    "H": {"quadrant.py": SWAPPED, "quadrant v2.py": QUADRANT.format(1, 2, 3, 4)},
    "I": {"quadrant.py": "# Also mine\n" + SWAPPED},
    "J": {"quadrant.py": "print("},
}
# A page takes no answer for a moment after it opens.
GLANCE_SECONDS = 0.8


def write_the_class() -> None:
    rows = ["Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments"]
    for number, (letter, work) in enumerate(WORK.items(), 1):
        rows.append(f"Participant {number},Pupil {letter},Submitted,,100.00,-,")
        for name, contents in work.items():
            folder = Path(f"class/Pupil {letter}_{number}_assignsubmission_file")
            folder.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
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
        time.sleep(GLANCE_SECONDS)
        page = self.browser.find_element(By.TAG_NAME, "body")
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()
        WebDriverWait(self.browser, 60).until(staleness_of(page))

    def gives(self, mark: str) -> None:
        field = self.field("mark")
        field.clear()
        field.click()
        self.types(mark, Keys.ENTER)

    def clicks(self, xpath: str) -> None:
        time.sleep(GLANCE_SECONDS)
        page = self.browser.find_element(By.TAG_NAME, "body")
        self.browser.find_element(By.XPATH, xpath).click()
        WebDriverWait(self.browser, 60).until(staleness_of(page))

    def field(self, name: str) -> WebElement:
        return self.browser.find_element(By.NAME, name)

    def allows_scripts(self, is_allowed: bool) -> None:
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not is_allowed})


def answer_the_questions(teacher: Teacher) -> None:
    """The two questions about words are opened by a link, since their order is not fixed."""
    teacher.sees("4 questions are left", "class")
    teacher.sees("Total of 100")
    teacher.types(Keys.ENTER)
    teacher.clicks("//nav/a")
    teacher.clicks("//a[contains(., '(2 pupils)')]")
    teacher.sees("Yes → 100% each", "question")
    teacher.sees("No → 0% each")
    assert teacher.field("mark").get_property("value") == ""
    assert teacher.browser.find_element(By.TAG_NAME, "mark").text.strip() in CORNERS

    # Neither Enter, a word, nor a key that is held down answers anything.
    time.sleep(GLANCE_SECONDS)
    webdriver.ActionChains(teacher.browser).send_keys(Keys.ENTER, "nearly").perform()
    held = {"type": "keyDown", "key": "y", "text": "y", "autoRepeat": True}
    teacher.browser.execute_cdp_cmd("Input.dispatchKeyEvent", held)
    time.sleep(2 * GLANCE_SECONDS)
    teacher.sees("4 questions are left")
    teacher.types("y")
    teacher.sees("Saved. Pupil B, quadrant-selection: 100. Pupil C, quadrant-selection: 100.", "saved")

    # Without a script a click answers, and the second half of a double click does not.
    teacher.allows_scripts(False)
    teacher.clicks("//nav/a")
    teacher.clicks("//a[contains(., 'other words (Pupil G)')]")
    time.sleep(GLANCE_SECONDS)
    button = teacher.browser.find_element(By.XPATH, "//button[@value='no']")
    webdriver.ActionChains(teacher.browser, duration=0).click(button).pause(0.25).click().perform()
    time.sleep(GLANCE_SECONDS)
    teacher.sees("2 questions are left")
    teacher.allows_scripts(True)

    teacher.clicks("//nav/a")
    teacher.types(Keys.ENTER)
    teacher.sees("By its name, quadrant v2.py is the later one. quadrant.py fails on the input", "versions")
    teacher.types("1")
    teacher.sees("Open report.docx", "files")
    picture = teacher.browser.find_element(By.TAG_NAME, "img")
    WebDriverWait(teacher.browser, 60).until(lambda _: picture.get_property("naturalWidth") == 1)
    assert picture.find_element(By.XPATH, "..").get_property("href") == picture.get_property("src")
    teacher.types("m", "forty", Keys.TAB, "Hand in the <file>, please.", Keys.ENTER)
    teacher.sees("is not a whole number", "unsaved")
    teacher.gives("40")
    teacher.sees("No questions are left", "finish")


def run_a_program(teacher: Teacher) -> None:
    teacher.clicks("//nav/a")
    teacher.clicks("//tr[contains(., 'Pupil E')]//td/a")
    teacher.sees("<script>document.title = 1</script>", "work")
    teacher.sees("Failing case Input What happened")
    teacher.field("mark").send_keys("75")
    teacher.field("comment").send_keys("Nearly")
    webdriver.ActionChains(teacher.browser).move_to_element(teacher.field("mark")).scroll_by_amount(0, 40).perform()
    typed = teacher.browser.find_element(By.TAG_NAME, "textarea")
    assert typed.get_property("value") == "12\n5\n"
    typed.clear()
    typed.send_keys("-5\n-5")
    note_the_label = "addEventListener('submit', (event) => sessionStorage.label = event.submitter.textContent)"
    teacher.browser.execute_script(note_the_label)
    teacher.clicks("//button[.='Run']")
    assert teacher.browser.execute_script("return sessionStorage.label") == "Running…"
    teacher.sees("Enter y: -5\n4", "run")
    top = teacher.browser.execute_script("return document.getElementById('screen').getBoundingClientRect().top")
    assert 0 <= top < 600, top
    assert [teacher.field(name).get_property("value") for name in ["mark", "comment"]] == ["75", "Nearly"]
    teacher.clicks("//button[.='Save']")
    teacher.sees("✎ 75", "decided")

    # A new mark replaces the old one, and a comment needs none.
    teacher.clicks("//tr[contains(., 'Pupil D')]//td/a")
    teacher.types("m", "4", Keys.ENTER)
    teacher.sees("Saved. Pupil D, quadrant-selection: 4.")
    teacher.clicks("//tr[contains(., 'Pupil I')]//td/a")
    teacher.types(Keys.TAB, "Look at quadrant 3.", Keys.ENTER)
    teacher.sees("✎ 50")


def look_at_the_rest(teacher: Teacher) -> None:
    teacher.clicks("//tr[contains(., 'Pupil F')]//td/a")
    teacher.clicks("//a[contains(., 'All the files')]")
    teacher.sees("There are none")
    teacher.clicks("//nav/a")
    teacher.clicks("//th/a[.='Pupil A']")
    teacher.sees("It was <fun>.", "pupil")
    teacher.clicks("//nav/a")
    teacher.clicks("//a[.='For the projector']")
    teacher.sees("quadrant-selection, 2 pupils.", "projector")
    teacher.sees("Input Their answer The right answer\n1\n-1 3 4")
    teacher.sees("does not compile")
    teacher.browser.back()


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
    answer_the_questions(teacher)
    run_a_program(teacher)
    look_at_the_rest(teacher)
    change_the_mark_much_later(teacher)
    decide_in_two_tabs(teacher)

    teacher.types(Keys.ENTER)
    teacher.browser.find_element(By.LINK_TEXT, "gradebook.csv").click()
    download = Path("downloads/gradebook.csv")
    WebDriverWait(teacher.browser, 60).until(lambda _: download.exists() and download.stat().st_size)
    grades = [row["Grade"] for row in csv.DictReader(io.StringIO(download.read_text("utf-8-sig")))]
    assert grades == ["95", "60", "100", "4", "75", "0", "100", "50", "0"], grades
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
    assert "100% from your teacher, for quadrant v2.py\n" in Path("out/feedback/Pupil H.txt").read_text()
    print("ok: the review in a browser")


main()
