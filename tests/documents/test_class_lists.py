import io
import zipfile

import pytest
import xlsxwriter

from sheetkit.documents.class_lists import UnclearListError, load_names


def test_names_stay_as_typed_and_may_repeat(save):
    names = ["No", "007", "#1", "<b>x</b>", "=1+1", "Łódź", "Ωμέγα", "Жук", "No"]
    assert load_names(save("\n".join(names))) == names


def test_a_spreadsheets_quotes_and_empty_cells_are_dropped(save):
    text = '"Seat, North",,\n,,\n"The ""Rock"""\nSouth\tseat\t\n'
    assert load_names(save(text)) == ["Seat, North", 'The "Rock"', "South seat"]


def test_a_file_without_names_is_refused(refusal):
    assert "no names" in refusal(load_names, "\n \n")


def test_a_paragraph_is_no_name(refusal):
    assert refusal(load_names, "North seat\n" + "word " * 50).startswith("f.yaml:2: this name is too long")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Smith, Ann\nLee, Bo\nCy\n", ["Smith, Ann", "Lee, Bo", "Cy"]),
        ("Name\nSmith, Ann\nLee, Bo\n", ["Smith, Ann", "Lee, Bo"]),
        ("Name\tGrade\tNotes\nSmith, Ann\t5\tasthma\nLee, Bo\t5\t\n", ["Smith, Ann", "Lee, Bo"]),
        ('Last name,First name,ID\nSmith,Ann,1\n"Day, Jr.",Bob,2\n', ["Ann Smith", "Bob Day, Jr."]),
        ("sep=;\nKlasse 5b;;\n\nNr.;Name;Vorname\n1;Weiß;Jörg\n;;\n2;Roth;Ida\n", ["Jörg Weiß", "Ida Roth"]),
        ("Players,\nNo,Pupil\n1,Ann\n2,Bo\n", ["Ann", "Bo"]),
        ("Nombre,Apellidos\nAna,Ruiz Gil\n", ["Ana Ruiz Gil"]),
        ("Name,First name,Parent name\nAnn Smith,Ann,Eve Smith\n", ["Ann Smith"]),
        ("Kid,Mail\nAnn,a@example.org\nBo,b@example.org\n", ["Ann", "Bo"]),
        ("1;Ann;5b\n2;Bo;5b\n", ["Ann", "Bo"]),
    ],
)
def test_only_the_names_come_out_of_a_class_list(save, text, names):
    assert load_names(save(text, "class.csv")) == names


BOTH = ["Ida Berg", "Tom Lee"]


@pytest.mark.parametrize(
    "text",
    [
        "Class:,5b,\nStudents:,2,\n,,\nNo,Surname,Forename\n1,Berg,Ida\n2,Lee,Tom",
        "Name:,Mrs Hill\n\nNo,Pupil\n1,Ida Berg\n2,Tom Lee",
        "Name,Mrs Hill,\nSurname,Forename,Form\nBerg,Ida,5b\nLee,Tom,5b",
        "Student,Guardian\nIda Berg,Eva Berg\nTom Lee,Sue Lee",
        "Student,Name,House\n1001,Ida Berg,Red\n1002,Tom Lee,Blue",
        "First name,Middle name,Last name,Notes\nIda,Mae,Berg,Nut allergy\nTom,,Lee,",
        "Name,Mail\nIda Berg,i@example.org\nTom Lee,",
        "Pupil names\nIda Berg\nTom Lee",
        "Name,Teacher\nIda Berg,Mrs Hill\nTom Lee,Mrs Hill",
        "Name,Notes\nIda Berg,Needs Glasses\nTom Lee,",
        "Students,2,\n\nNo,Kid,Age\n1,Ida Berg,9\n2,Tom Lee,9",
        "Chess club\nName\nIda Berg\nTom Lee",
    ],
)
def test_a_clear_list_needs_no_question(save, text):
    assert load_names(save(text)) == BOTH


@pytest.mark.parametrize(
    ("text", "columns", "names"),
    [
        ("Known as,Surname,Year\nIda,Berg,5\nTom,Lee,5", ["known as", "Surname"], BOTH),
        ("Name;Rufname\nBerg;Ida\nLee;Tom", ["B", "a"], BOTH),
        ("No,Name,\n1,Ida,Berg\n2,Tom,Lee", ["B", "C"], BOTH),
        ("Voornaam;Tv;Achternaam\nIda;van;Berg\nTom;;Lee", ["A", "B", "C"], ["Ida van Berg", "Tom Lee"]),
        ("Child,Name\nIda Berg,Eva Berg\nTom Lee,Sue Lee", ["Child"], BOTH),
        ("Name,Son or daughter\nEva Berg,Ida Berg\nSue Lee,Tom Lee", ["B"], BOTH),
        ("First name,Last name,Kid first name\nEva,Berg,Ida\nSue,Lee,Tom", ["C", "B"], BOTH),
        ("Kid,Name\nIda,Eva Berg\nTom,Sue Lee", ["Kid"], ["Ida", "Tom"]),
        ("Your name,Coming?\nIda Berg,Yes\nTom Lee,No", ["A"], BOTH),
        ("Ida Berg,asthma\nTom Lee,left-handed", ["A"], BOTH),
        ("No,Name,,No,Name\n1,Ida Berg,,2,Tom Lee", ["B", "E"], BOTH),
        ("Name,Form\nIda Berg,5a\n\nName,Form\nTom Lee,5b", ["Name"], BOTH),
    ],
)
def test_an_unclear_list_shows_its_columns_and_takes_a_choice(save, text, columns, names):
    with pytest.raises(UnclearListError) as unclear:
        load_names(save(text))
    assert any("Ida" in str(each) for each in unclear.value.candidates)
    assert load_names(save(text), columns=columns) == names


@pytest.mark.parametrize(
    "text",
    [
        "Name,Score\nIda Berg,3\nTom Lee,4\nTotal,7\nAverage,3.5",
        "Surname,Forename,Quiz\nDate,,1-Sep-2026\nPoints,,20\nBerg,Ida,9\nLee,Tom,8",
        "Student,ID,Quiz\n  Points Possible,,10\nIda Berg,1,9\nTom Lee,2,8",
    ],
)
def test_rows_of_figures_are_left_out_with_a_note(save, text):
    assert load_names(save(text), notes := []) == BOTH
    assert "left out" in notes[0].message


@pytest.mark.parametrize(
    ("text", "odd"),
    [
        ("Name;Punkte\nIda;3\nTom;4\nSumme;7", "Summe"),
        ("Nom;Note\nIda Berg;12\nTom Lee;15\nMoyenne de classe;14", "Moyenne de classe"),
        ("Nr;Name;Test\n;Volle Punktzahl;20\n1;Ida Berg;12\n2;Tom Lee;15", "Volle Punktzahl"),
        ("Name,Mail,Quiz\nOut Of,,20\nIda Berg,i@example.org,9\nTom Lee,t@example.org,8", "Out Of"),
        ("Name\nIda Berg\nGroup 2\nTom Lee", "Group 2"),
        ("Name,Quiz\nIda Berg,3\nTom Lee,4\nHighest Score,4", "Highest Score"),
        ("Name,Quiz\nHand In,12/09/2026\nIda Berg,3\nTom Lee,4", "Hand In"),
        ("Name,Age\nIda Berg,9\nTom Lee,9\n\nWaiting List,\nZoe Marsh,8", "Waiting List"),
    ],
)
def test_a_row_unlike_the_others_is_asked_about(refusal, text, odd):
    assert f'all players: "{odd}" (line' in refusal(load_names, text)


def test_the_only_column_of_words_is_taken_and_named(save):
    assert load_names(save("Kid,Age\nIda Berg,9\nTom Lee,9"), notes := []) == BOTH
    assert [note.message for note in notes] == ['the names are those under "Kid".']


def test_a_column_that_is_not_there_or_is_there_twice_is_refused(refusal):
    text = "Name,Name\nIda,Tom"
    assert 'no filled column is "Kid"' in refusal(lambda path: load_names(path, columns=["Kid"]), text)
    assert "several columns" in refusal(lambda path: load_names(path, columns=["Name"]), text)


def workbook(tabs, finish=lambda book, sheet: None):
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        for title, rows in tabs.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, row)
        finish(book, sheet)
    return content.getvalue()


def test_a_workbook_gives_the_tab_that_has_headings(save):
    rows = [
        ["Class 5b"],
        [],
        ["ID", "Surname", "First name", "Notes"],
        [7, "Żak", "Ola", "asthma"],
        [8, "", 7],
    ]
    path = save(workbook({"Cover": [["Read me"]], "List": rows}))
    assert load_names(path, columns=["First name", "Surname"]) == ["Ola Żak", "7"]
    assert load_names(save(workbook({"Cover": [["Read me"]], "List": rows[:-1]}))) == ["Ola Żak"]


def test_one_of_two_tabs_must_be_chosen(save, refusal):
    content = workbook({"5a": [["Name"], ["Ann"]], "5b": [["Name"], ["Ida"]]})
    assert '5b!B "Name": "Ida"' in refusal(load_names, content)
    assert load_names(save(content), columns=["5b!Name"]) == ["Ida"]
    assert load_names(save(content), columns=["5a!B", "5b!B"]) == ["Ann", "Ida"]


def test_hidden_rows_stray_cells_and_broken_values_do_not_count(save):
    def spoil(book, sheet):
        sheet.set_row(2, options={"hidden": True})
        sheet.write("XFD1048576", "x")
        sheet.write("C2", 1e15, book.add_format({"num_format": "yyyy-mm-dd"}))
        sheet.write_formula("C4", "=1/0", None, "#DIV/0!")

    rows = [["Name", "Born"], ["Ida Berg"], ["Ann Gone"], ["Tom Lee"]]
    assert load_names(save(workbook({"5b": rows}, spoil)), notes := []) == BOTH
    assert [note.message for note in notes] == [
        "1 hidden row is left out.",
        "cells beyond CZ6000 are not read.",
    ]


def test_rtf_word_and_a_broken_workbook_are_refused_by_name(refusal):
    with zipfile.ZipFile(word := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<w/>")
    assert "an RTF file" in refusal(load_names, r"{\rtf1\ansi Ann}")
    assert "a Word file" in refusal(load_names, word.getvalue())
    assert "damaged" in refusal(load_names, word.getvalue()[:20])
    assert "HTML" in refusal(load_names, "<html><table><tr><td>Ann</td></tr></table></html>")
