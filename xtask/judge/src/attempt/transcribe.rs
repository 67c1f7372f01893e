//! The code in a notebook or a web page.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Doubt;

/// The extension of its language, and its code cells in order.
pub fn notebook(json: &str) -> Result<(String, String, Option<Doubt>)> {
    let notebook: Value = serde_json::from_str(json).context("the notebook cannot be read")?;
    let cells = notebook["cells"].as_array().context("the notebook has no cells")?;
    let extension =
        notebook["metadata"]["language_info"]["file_extension"].as_str().unwrap_or("py");
    let (mut code, mut doubt) = (String::new(), None);
    for cell in cells.iter().filter(|cell| cell["cell_type"] == "code") {
        let source = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            text => text.as_str().unwrap_or_default().to_string(),
        };
        let is_foreign = source.starts_with("%%") && !source.starts_with("%%time");
        ensure!(!is_foreign, "a cell of the notebook starts with %%, which only Jupyter can run");
        for line in source.lines() {
            // Such a line speaks to Jupyter, as `%matplotlib inline` and `!pip install` do.
            let rest = line.strip_prefix(['%', '!']).map(|rest| rest.trim_start_matches('%'));
            let is_magic = rest.is_some_and(|rest| rest.starts_with(char::is_alphabetic));
            code.extend([if is_magic { "" } else { line }, "\n"]);
        }
        let mut outputs = cell["outputs"].as_array().into_iter().flatten();
        if outputs.any(|output| output["output_type"] == "execute_result")
            || source.contains("display(")
        {
            doubt = Some(Doubt::Displayed);
        }
    }
    Ok((extension.trim_start_matches('.').to_string(), code, doubt))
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
        match tag
            .split([' ', '\n'])
            .next()
            .unwrap_or_default()
            .trim_end_matches('/')
            .to_lowercase()
            .as_str()
        {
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
        assert_eq!(notebook(&shown).unwrap().2, Some(Doubt::Displayed));
    }

    #[test]
    fn a_web_page_keeps_its_lines_and_indents() {
        let page = "<html><head><title>t</title></head><body>\n<h1>Task</h1>\n<p dir=\"ltr\">if a &lt; 1:<br />\n&nbsp; &nbsp; b()</p><pre>c(&quot;d&quot;)\n  e</pre></body>";
        assert_eq!(web_page(page), "if a < 1:\n    b()\nc(\"d\")\n  e");
    }
}
