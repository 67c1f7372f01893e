//! What Moodle and Canvas call the things in a download.

use super::Who;

/// What a name says.
#[derive(Debug, PartialEq, Eq)]
pub struct Label {
    pub who: Who,
    pub pupil: String,
    /// As the pupil named it. Empty for a folder that is the pupil's whole work.
    pub file: String,
    pub is_late: bool,
}

/// `PREFIX_assignsubmission_PLUGIN`, perhaps with `_` and a file's name after it.
pub fn moodle(name: &str) -> Option<Label> {
    let (prefix, rest) = name.split_once("_assignsubmission_")?;
    let (pupil, id) = prefix
        .rsplit_once('_')
        .filter(|(_, id)| is_a_number(id))
        .map_or((prefix, None), |(it, id)| (it, Some(id)));
    let who = Who::Moodle { name: pupil.into(), id: id.map(String::from) };
    let file = rest.split_once('_').map_or("", |(_, file)| file);
    Some(Label { who, pupil: pupil.into(), file: file.into(), is_late: false })
}

/// `NAME[_LATE]_ID_FILEID_file`, `NAME[_LATE]_ID_text.html` or `[LATE_]anon_ID_FILEID_file`.
pub fn canvas(name: &str) -> Option<Label> {
    let mut readings = name.match_indices('_').filter_map(|(at, _)| {
        let start = &name[..at];
        let (id, rest) = name[at + 1..].split_once('_')?;
        let on_time = start.strip_suffix("_LATE").or(start.strip_prefix("LATE_"));
        let pupil = on_time.unwrap_or(start);
        let file = rest
            .split_once('_')
            .filter(|(number, _)| is_a_number(number) && !number.starts_with('0'))
            .map(|it| it.1);
        let file = file.or(["text.html", "link.html"].contains(&rest).then_some(rest))?;
        (is_a_number(id) || pupil == "anon").then(|| Label {
            who: Who::Canvas { name: pupil.into(), id: id.into() },
            pupil: pupil.into(),
            file: file.into(),
            is_late: on_time.is_some(),
        })
    });
    let first = readings.next()?;
    // In `team_1_41_9001_x.py` the 1 is part of a group's name. That shows in the numbers:
    // a group's is short, and a file's id is longer than a pupil's.
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let id_digits = |label: &Label| label.who.id().map_or(0, str::len);
    let is_a_group =
        |next: &Label| id_digits(&first) <= 2 && digits(&first.file) >= id_digits(next);
    Some(readings.next().filter(is_a_group).unwrap_or(first))
}

fn is_a_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moodles_names_give_the_pupil_and_the_file() {
        for (name, pupil, id, file) in [
            ("Ann O_Neil_12_assignsubmission_file", "Ann O_Neil", Some("12"), ""),
            ("Ann_12_assignsubmission_onlinetext_", "Ann", Some("12"), ""),
            ("Ann_12_assignsubmission_file_my_try.py", "Ann", Some("12"), "my_try.py"),
            ("Default group_assignsubmission_file", "Default group", None, ""),
        ] {
            let who = Who::Moodle { name: pupil.into(), id: id.map(String::from) };
            assert_eq!(
                moodle(name),
                Some(Label { who, pupil: pupil.into(), file: file.into(), is_late: false })
            );
        }
    }

    #[test]
    fn canvass_names_give_the_pupil_and_the_file() {
        for (name, found) in [
            ("de_la_cruz_12_345_my_try.py", Some(("de_la_cruz", false, "12", "my_try.py"))),
            ("lee_LATE_12_345_1_2_a.c", Some(("lee", true, "12", "1_2_a.c"))),
            ("team_1_41_9001_x.py", Some(("team_1", false, "41", "x.py"))),
            ("lee_12_link.html", Some(("lee", false, "12", "link.html"))),
            ("LATE_anon_x7Qb_345_a.c", Some(("anon", true, "x7Qb", "a.c"))),
            ("ann_12_v2_final.py", None),
            ("year_7_01_alice.py", None),
        ] {
            let label = found.map(|(pupil, is_late, id, file)| Label {
                who: Who::Canvas { name: pupil.into(), id: id.into() },
                pupil: pupil.into(),
                file: file.into(),
                is_late,
            });
            assert_eq!(canvas(name), label, "{name}");
        }
    }
}
