//! A README as it reads on a terminal: a line for each paragraph, to be wrapped later.

use super::columns;
use crate::terminal::{Colour, Style, visible};

pub fn render(markdown: &str, style: Style) -> String {
    let mut blocks = Vec::new();
    for (index, part) in markdown.replace('\r', "").split("```").enumerate() {
        if index % 2 == 1 {
            let code = part.lines().skip(1).map(|line| format!("    {}", visible(line)));
            blocks.push(code.collect::<Vec<_>>().join("\n"));
        } else {
            let paragraphs = part.split("\n\n").map(str::trim).filter(|text| !text.is_empty());
            blocks.extend(paragraphs.map(|text| paragraph(text, style)));
        }
    }
    blocks.join("\n\n") + "\n"
}

fn paragraph(text: &str, style: Style) -> String {
    if text.starts_with('#') {
        return style.paint(Colour::Bold, &inline(text.trim_start_matches(['#', ' '])));
    }
    if text.starts_with('|') {
        let cells = |line: &str| {
            line.trim_matches('|').split(" | ").map(|cell| inline(cell.trim())).collect()
        };
        let rows: Vec<_> =
            text.lines().filter(|line| !line.starts_with("| ---")).map(cells).collect();
        return columns(&rows).iter().map(|row| format!("  {row}")).collect::<Vec<_>>().join("\n");
    }
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines() {
        let is_an_item =
            line.starts_with("- ") || line.trim_start_matches(char::is_numeric).starts_with(". ");
        match lines.last_mut() {
            Some(last) if !is_an_item => *last = format!("{last} {}", line.trim()),
            _ => lines.push(line.to_string()),
        }
    }
    lines.iter().map(|line| inline(line)).collect::<Vec<_>>().join("\n")
}

/// Without bold marks, and with a link's address after its text if it is on the web.
fn inline(text: &str) -> String {
    let mut text = visible(text.replace("**", "").replace("\\|", "|"));
    while let Some((before, rest)) = text.split_once("](")
        && let Some(((start, label), (address, end))) =
            before.rsplit_once('[').zip(rest.split_once(')'))
    {
        let address =
            if address.starts_with("http") { format!(" ({address})") } else { String::new() };
        text = format!("{start}{label}{address}{end}");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_go_and_paragraphs_join() {
        let markdown = "# Title\n\n**See** [a](x.md) and\n[b](https://b).\n\n- one\n  more\n- two\n\n\
                        | A | Long |\n| --- | --- |\n| ccc | d |\n\n```text\n1\n\n2\n```\n";
        let shown = "Title\n\nSee a and b (https://b).\n\n- one more\n- two\n\n  A    Long\n  ccc  d\n\n    1\n    \n    2\n";
        assert_eq!(render(markdown, Style::Plain), shown);
    }
}
