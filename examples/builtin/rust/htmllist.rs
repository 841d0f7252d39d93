use std::fmt::Write;

/// Builds a list of n items piece by piece. It returns the text's length plus every 61st character.
pub fn html_list(n: usize) -> usize {
    let mut text = String::new();
    for i in 0..n {
        text += "<li>item ";
        let _ = write!(text, "{i}");
        text += "</li>\n";
    }
    text.len() + text.bytes().step_by(61).map(usize::from).sum::<usize>()
}
