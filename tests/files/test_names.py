import io
import zipfile

import pytest
import xlsxwriter

from sheetkit.files.names import load_names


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


def test_columns_that_could_each_be_the_names_are_listed(refusal):
    message = refusal(load_names, "Ann,asthma\nBo,left-handed\n")
    assert 'column 1 starts with "Ann" and 2 starts with "asthma"' in message


def test_a_workbook_gives_the_sheet_that_has_headings(save):
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        book.add_worksheet().write_row(0, 0, ["Read me"])
        rows = [
            ["Class 5b"],
            [],
            ["ID", "Surname", "First name", "Notes"],
            [7, "Żak", "Ola", "asthma"],
            [8, "", 7],
        ]
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 1, row)
    assert load_names(save(content.getvalue(), "class.xlsx")) == ["Ola Żak", "7"]


def test_rtf_word_and_a_broken_workbook_are_refused_by_name(refusal):
    with zipfile.ZipFile(word := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<w/>")
    assert "an RTF file" in refusal(load_names, r"{\rtf1\ansi Ann}")
    assert "a Word file" in refusal(load_names, word.getvalue())
    assert "damaged" in refusal(load_names, word.getvalue()[:20])
