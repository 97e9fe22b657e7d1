//! From trees to text, without recursion.

use std::fmt::{self, Write};

use super::{GameTree, Node};

/// A line is broken at the first node or value that starts beyond this many bytes.
const LINE_LENGTH: usize = 72;

/// The text is UTF-8, and `CA` says so. It has no final line break, and no empty line unless a
/// value holds one.
impl fmt::Display for GameTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = Lines { f, length: 0 };
        // The variations still to write; `None` stands for the `)` after one.
        let mut pending = vec![Some(self.root())];
        while let Some(variation) = pending.pop() {
            let Some(mut node) = variation else {
                out.write_char(')')?;
                continue;
            };
            pending.extend(node.next_sibling().map(Some));
            pending.push(None);
            out.break_beyond(0)?;
            out.write_char('(')?;
            loop {
                self.write_node(node, &mut out)?;
                let Some(child) = node.children().next() else { break };
                if child.next_sibling().is_some() {
                    pending.push(Some(child));
                    break;
                }
                out.break_beyond(if node.id() == self.root().id() { 0 } else { LINE_LENGTH })?;
                node = child;
            }
        }
        Ok(())
    }
}

impl GameTree {
    fn write_node(&self, node: Node<'_>, out: &mut Lines<'_, '_>) -> fmt::Result {
        let is_root = node.id() == self.root().id();
        out.write_char(';')?;
        if is_root && !self.is_ascii() && node.get("CA").is_none() {
            out.write_str("CA[UTF-8]")?;
        }
        let mut previous = None;
        for (name, value) in node.escaped_properties() {
            if previous.is_some() {
                out.break_beyond(LINE_LENGTH)?;
            }
            if previous.replace(name) != Some(name) {
                out.write_str(name)?;
            }
            write!(out, "[{}]", if is_root && name == "CA" { "UTF-8" } else { value })?;
        }
        Ok(())
    }
}

/// Output that knows how long its line is.
struct Lines<'a, 'b> {
    f: &'a mut fmt::Formatter<'b>,
    length: usize,
}

impl Lines<'_, '_> {
    fn break_beyond(&mut self, length: usize) -> fmt::Result {
        if self.length > length { self.write_char('\n') } else { Ok(()) }
    }
}

impl Write for Lines<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.length = text.rfind('\n').map_or(self.length + text.len(), |end| text.len() - end - 1);
        self.f.write_str(text)
    }
}
