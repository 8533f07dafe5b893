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
