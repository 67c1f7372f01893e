//! The code in a notebook or a web page.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Caveat;

/// The extension of its language, and its code cells in order.
pub fn notebook(json: &str) -> Result<(String, String, Option<Caveat>)> {
    let notebook: Value = serde_json::from_str(json).context("the notebook cannot be read")?;
    let cells = notebook["cells"].as_array().context("the notebook has no cells")?;
    let extension =
        notebook["metadata"]["language_info"]["file_extension"].as_str().unwrap_or("py");
    let (mut code, mut caveat) = (String::new(), None);
    for cell in cells.iter().filter(|cell| cell["cell_type"] == "code") {
        let source = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            text => text.as_str().unwrap_or_default().to_string(),
        };
        let is_foreign = source.starts_with("%%") && !source.starts_with("%%time");
        ensure!(!is_foreign, "a cell of the notebook starts with %%, which only Jupyter can run");
        // Jupyter takes the first line's indent off every line of a cell.
        let first_line = source.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let indent = &first_line[..first_line.len() - first_line.trim_start().len()];
        for line in source.lines() {
            code.extend([&without_magic(line.strip_prefix(indent).unwrap_or(line)), "\n"]);
        }
        let mut outputs = cell["outputs"].as_array().into_iter().flatten();
        if outputs.any(|output| output["output_type"] == "execute_result")
            || source.contains("display(")
        {
            caveat = Some(Caveat::Displayed);
        }
    }
    Ok((extension.trim_start_matches('.').to_string(), code, caveat))
}

/// Some lines speak to Jupyter, as `%matplotlib inline`, `!pip install` and `input?` do.
/// `%time` is followed by a statement, which stays.
fn without_magic(line: &str) -> String {
    let code = line.trim_start();
    let indent = &line[..line.len() - code.len()];
    let is_a_name = |text: &str| {
        !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || "._".contains(it))
    };
    let is_magic =
        code.trim_start_matches('%').starts_with(char::is_alphabetic) && code.starts_with('%');
    let is_a_command =
        (code.starts_with('!') && !code.starts_with("!=")) || code.starts_with("pip install ");
    let asks_for_help = code.ends_with('?') && is_a_name(code.trim_end_matches('?'));
    match code.strip_prefix("%time ") {
        Some(statement) => format!("{indent}{statement}"),
        // An indented line may be a continued one, or lie in a string, so it is left alone.
        None if indent.is_empty() && (is_magic || is_a_command || asks_for_help) => String::new(),
        None => line.to_string(),
    }
}

/// The text of a page that Moodle or Canvas made of what a pupil typed.
pub fn web_page(html: &str) -> String {
    let body = html
        .split_once("<body")
        .and_then(|(_, rest)| rest.split_once('>'))
        .map_or(html, |(_, body)| body);
    let mut text = String::new();
    let mut is_verbatim = false;
    let mut is_a_heading = false;
    for (number, piece) in body.split('<').enumerate() {
        let (tag, rest) = match piece.split_once('>') {
            Some(parts) if number > 0 => parts,
            _ => ("", piece),
        };
        let name = tag.split([' ', '\n']).next().unwrap_or_default();
        match name.trim_end_matches('/').to_lowercase().as_str() {
            "br" | "/p" | "/div" | "/li" => text.push('\n'),
            name @ ("pre" | "/pre") => is_verbatim = name == "pre",
            // Canvas puts the assignment's title there.
            name @ ("h1" | "/h1") => is_a_heading = name == "h1",
            _ => {}
        }
        let rest = if is_verbatim { rest } else { rest.trim_start_matches(['\r', '\n']) };
        let is_layout = !is_verbatim
            && rest.trim_matches([' ', '\t', '\r', '\n']).is_empty()
            && piece.contains('\n');
        if !is_a_heading && !is_layout {
            text += &html_escape::decode_html_entities(rest).replace('\u{a0}', " ");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notebook_is_its_code_cells() {
        let cells = r#"{"cells": [{"cell_type": "markdown", "source": ["Title"]},
            {"cell_type": "code", "source": ["!pip install x\n", "a = 1"]}, {"cell_type": "code", "source": "print(a)"}]}"#;
        assert_eq!(notebook(cells).unwrap(), ("py".into(), "\na = 1\nprint(a)\n".into(), None));
        let shown = cells
            .replace(r#""print(a)""#, r#""a", "outputs": [{"output_type": "execute_result"}]"#);
        assert_eq!(notebook(&shown).unwrap().2, Some(Caveat::Displayed));
    }

    #[test]
    fn what_only_jupyter_reads_is_left_out() {
        let lines = ["input?", "! pip list", "pip install x", "%time f()", "    % 2", "x = 'a?'"];
        assert_eq!(lines.map(without_magic), ["", "", "", "f()", "    % 2", "x = 'a?'"]);
        let indented = r#"{"cells": [{"cell_type": "code", "source": " if a:\n     b()"}]}"#;
        assert_eq!(notebook(indented).unwrap().1, "if a:\n    b()\n");
    }

    #[test]
    fn a_web_page_keeps_its_lines_and_indents() {
        let page = "<html><head><title>t</title></head><body>\n<h1>Task</h1>\n<p dir=\"ltr\">if a &lt; 1:<br />\n&nbsp; &nbsp; b()</p><pre>c(&quot;d&quot;)\n  e</pre></body>";
        assert_eq!(web_page(page), "if a < 1:\n    b()\nc(\"d\")\n  e");
    }
}
