//! A README as it reads on a terminal.

use std::mem;

use common::text::visible;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use verdicts::{Colour, Style, columns, widths};

use super::wrap::wrap;

#[derive(Default)]
struct Page {
    lines: Vec<String>,
    /// Of the paragraph, heading or cell in hand.
    text: String,
    /// For each open list, its next number if it has numbers.
    lists: Vec<Option<u64>>,
    /// What stands before the next line, if it starts an item.
    bullet: String,
    rows: Vec<Vec<String>>,
    link: String,
    is_code: bool,
}

pub fn render(markdown: &str, width: usize, style: Style) -> Vec<String> {
    let mut page = Page::default();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Text(code) if page.is_code => page.text += &code,
            Event::Text(text) => page.text += &visible(&*text),
            Event::Code(code) if matches!(style, Style::Plain) => {
                page.text.extend(["`", &visible(&*code), "`"]);
            }
            Event::Code(code) => {
                let words: Vec<_> = visible(&*code)
                    .split(' ')
                    .map(|word| style.paint(Colour::Cyan, word))
                    .collect();
                page.text += &words.join(" ");
            }
            Event::SoftBreak => page.text.push(' '),
            Event::HardBreak | Event::End(TagEnd::Item) => page.flush(width),
            Event::Start(Tag::Link { dest_url, .. }) => page.link = visible(&*dest_url),
            Event::End(TagEnd::Link)
                if page.link.starts_with("http") && !page.text.ends_with(&page.link) =>
            {
                page.text.extend([" (", &page.link, ")"]);
            }
            Event::Start(Tag::List(first)) => {
                page.flush(width);
                page.lists.push(first);
            }
            Event::Start(Tag::Item) => {
                let next = page.lists.last_mut().and_then(Option::as_mut);
                let number = next.map(|next| mem::replace(next, *next + 1));
                page.bullet = number.map_or("- ".into(), |number| format!("{number}. "));
            }
            Event::Start(Tag::CodeBlock(_)) => {
                page.flush(width);
                page.lines.pop_if(|line| line.is_empty());
                page.is_code = true;
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => page.rows.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                if let Some(row) = page.rows.last_mut() {
                    row.push(mem::take(&mut page.text));
                }
            }
            Event::End(
                end @ (TagEnd::Paragraph
                | TagEnd::Heading(_)
                | TagEnd::List(_)
                | TagEnd::CodeBlock
                | TagEnd::Table),
            ) => page.close(end, width, style),
            _ => {}
        }
    }
    page.lines.pop_if(|line| line.is_empty());
    page.lines
}

impl Page {
    fn close(&mut self, block: TagEnd, width: usize, style: Style) {
        match block {
            TagEnd::Heading(_) => self.text = style.paint(Colour::Bold, &self.text),
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Table => self.lines.extend(table(&mem::take(&mut self.rows), width)),
            TagEnd::CodeBlock => {
                let code = mem::take(&mut self.text).replace('\t', "    ");
                self.lines.extend(
                    code.lines().flat_map(|line| wrap(&format!("    {}", visible(line)), width)),
                );
                self.is_code = false;
            }
            _ => {}
        }
        self.flush(width);
        // A screen has few rows, so a heading stands right above its text, and code right below.
        let is_a_heading = matches!(block, TagEnd::Heading(_));
        if !is_a_heading
            && self.lists.is_empty()
            && self.lines.last().is_some_and(|line| !line.is_empty())
        {
            self.lines.push(String::new());
        }
    }

    fn flush(&mut self, width: usize) {
        let text = mem::take(&mut self.text);
        let indent =
            (2 * self.lists.len()).max(2 * self.lists.len().saturating_sub(1) + self.bullet.len());
        for line in wrap(&text, width.saturating_sub(indent).max(1)) {
            self.lines.push(format!("{:>indent$}{line}", mem::take(&mut self.bullet)));
        }
    }
}

/// The widest column is wrapped to make it fit. If that is not enough, each row
/// becomes a paragraph.
fn table(rows: &[Vec<String>], width: usize) -> Vec<String> {
    let mut widths = widths(rows);
    let (widest, &most) =
        widths.iter().enumerate().max_by_key(|(_, width)| **width).unwrap_or((0, &0));
    let excess = (widths.iter().sum::<usize>() + 2 * widths.len()).saturating_sub(width);
    if excess > 0 && most < excess + 20 {
        return rows[1..].iter().flat_map(|row| paragraph(&rows[0], row, width)).collect();
    }
    widths[widest] -= excess;
    let mut cells = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        let mut line = row.clone();
        for part in wrap(&format!("{}\n", row[widest]), widths[widest].max(1)) {
            line[widest] = part;
            cells.push(mem::replace(&mut line, vec![String::new(); row.len()]));
        }
        if number == 0 {
            cells.push(widths.iter().map(|width| "─".repeat(*width)).collect());
        }
    }
    columns(&cells).iter().map(|line| format!("  {line}")).collect()
}

fn paragraph(headings: &[String], row: &[String], width: usize) -> Vec<String> {
    let mut cells = Vec::new();
    for (heading, cell) in headings.iter().zip(row).filter(|(_, cell)| !cell.is_empty()) {
        cells.push(if heading.is_empty() { cell.clone() } else { format!("{heading}: {cell}") });
    }
    wrap(&format!("- {}", cells.join(";  ")), width)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rendered(markdown: &str, width: usize) -> String {
        render(markdown, width, Style::Plain).join("\n")
    }

    #[test]
    fn paragraphs_lists_and_code_keep_their_shape() {
        let markdown = "# Title\n\n**See** [a](x.md) and\n[b](https://b).\n\n1. one two three four five six seven\n   - `in`\n2. \x1b\n\n```text\n1 * 2\n\n```";
        let shown = "Title\nSee a and b (https://b).\n\n1. one two three four five\n   six seven\n  - `in`\n2. \\u{1b}\n    1 * 2";
        assert_eq!(rendered(markdown, 28), shown);
    }

    #[test]
    fn a_table_is_wrapped_or_becomes_paragraphs() {
        let table = "| A | Effect |\n| --- | --- |\n| b\\|c | one two three four five six seven |";
        assert_eq!(
            rendered(table, 30),
            "  A    Effect\n  ───  ───────────────────────\n  b|c  one two three four five\n       six seven"
        );
        assert_eq!(
            rendered(table, 25),
            "- A: b|c;  Effect: one\n  two three four five six\n  seven"
        );
    }
}
