//! A game's nodes and properties, in flat arrays: depth costs no stack, and a move no allocation.

use std::fmt::Display;
use std::iter::successors;
use std::num::NonZeroU32;
use std::ops::Range;

use super::Place;
use super::value::{escape, unescape, write_move};
use crate::board::{Point, Size};

/// A range of a tree's text or of its entries.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    fn new(range: Range<usize>) -> Span {
        let narrow = |index| u32::try_from(index).expect("a record is smaller than 4 GiB");
        Span { start: narrow(range.start), end: narrow(range.end) }
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One value of a property.
#[derive(Clone, Copy, Debug)]
struct Entry {
    name: Span,
    /// As in the file. Unescaping loses the difference between `:` and `\:`, which a writer needs.
    escaped: Span,
    plain: Span,
}

/// Names a node of one tree, and stays valid while that tree changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    const ROOT: NodeId = NodeId(NonZeroU32::MIN);

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug)]
struct Links {
    place: Place,
    entries: Span,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

impl Links {
    fn leaf(place: Place) -> Links {
        let entries = Span::default();
        Links { place, entries, first_child: None, last_child: None, next_sibling: None }
    }
}

/// One game with all its variations and properties, known or not. It prints as SGF.
#[derive(Clone, Debug)]
pub struct GameTree {
    text: String,
    entries: Vec<Entry>,
    nodes: Vec<Links>,
}

/// A tree with an empty root node.
impl Default for GameTree {
    fn default() -> GameTree {
        GameTree::starting_at(Place::START)
    }
}

impl GameTree {
    /// The first node, which holds the game's information.
    pub fn root(&self) -> Node<'_> {
        self.node(NodeId::ROOT)
    }

    /// The first node, to be changed.
    pub fn root_mut(&mut self) -> NodeMut<'_> {
        self.node_mut(NodeId::ROOT)
    }

    /// The node with this id, which must come from this tree.
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node { tree: self, id }
    }

    /// The node with this id, to be changed.
    pub fn node_mut(&mut self, id: NodeId) -> NodeMut<'_> {
        NodeMut { tree: self, id }
    }

    /// The root, its first child, and so on to the end.
    pub fn main_line(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        successors(Some(self.root()), |node| node.children().next())
    }

    /// Adds an empty node after `parent`: a new variation, if it has children already.
    pub fn add_child(&mut self, parent: NodeId) -> NodeMut<'_> {
        let child = self.push_child(parent, self.node(parent).place());
        self.node_mut(child)
    }

    pub(super) fn starting_at(place: Place) -> GameTree {
        GameTree { text: String::new(), entries: Vec::new(), nodes: vec![Links::leaf(place)] }
    }

    pub(super) fn item_count(&self) -> usize {
        self.nodes.len() + self.entries.len()
    }

    pub(super) fn is_ascii(&self) -> bool {
        self.text.is_ascii()
    }

    pub(super) fn push_child(&mut self, parent: NodeId, place: Place) -> NodeId {
        let child = NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32));
        self.nodes.push(Links::leaf(place));
        match self.nodes[parent.index()].last_child.replace(child) {
            Some(elder) => self.nodes[elder.index()].next_sibling = Some(child),
            None => self.nodes[parent.index()].first_child = Some(child),
        }
        child
    }

    pub(super) fn intern(&mut self, text: &str) -> Span {
        self.text.push_str(text);
        Span::new(self.text.len() - text.len()..self.text.len())
    }

    pub(super) fn push_value(&mut self, node: NodeId, name: Span, escaped: &str) {
        let plain = unescape(escaped).map(|plain| self.intern(&plain));
        let escaped = self.intern(escaped);
        let mut own = self.nodes[node.index()].entries.range();
        // A node's entries are adjacent, so only those at the end of the array can grow.
        if own.end != self.entries.len() {
            self.entries.extend_from_within(own.clone());
            own = self.entries.len() - own.len()..self.entries.len();
        }
        self.entries.push(Entry { name, escaped, plain: plain.unwrap_or(escaped) });
        self.nodes[node.index()].entries = Span::new(own.start..own.end + 1);
    }

    fn text(&self, span: Span) -> &str {
        &self.text[span.range()]
    }
}

/// A node of a tree.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    tree: &'a GameTree,
    id: NodeId,
}

impl<'a> Node<'a> {
    /// The name by which the tree finds this node again.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// The first value of a property, without its escapes.
    pub fn get(self, name: &str) -> Option<&'a str> {
        self.values(name).next()
    }

    /// Every value of a property, even if the file repeats its name.
    pub fn values(self, name: &str) -> impl Iterator<Item = &'a str> {
        self.properties().filter(move |&(own, _)| own == name).map(|(_, value)| value)
    }

    /// Each value with its property's name, in the order of the file.
    pub fn properties(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.entries().map(|entry| (self.tree.text(entry.name), self.tree.text(entry.plain)))
    }

    /// The nodes that follow, the main line first.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        let first = self.links().first_child.map(|id| self.tree.node(id));
        successors(first, |child| child.next_sibling())
    }

    /// Where the node starts in the input.
    pub fn place(self) -> Place {
        self.links().place
    }

    pub(super) fn next_sibling(self) -> Option<Node<'a>> {
        self.links().next_sibling.map(|id| self.tree.node(id))
    }

    pub(super) fn escaped_properties(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.entries().map(|entry| (self.tree.text(entry.name), self.tree.text(entry.escaped)))
    }

    fn entries(self) -> std::slice::Iter<'a, Entry> {
        self.tree.entries[self.links().entries.range()].iter()
    }

    fn links(self) -> &'a Links {
        &self.tree.nodes[self.id.index()]
    }
}

/// A node that is being changed. Values are plain text, and are escaped on the way out.
#[derive(Debug)]
pub struct NodeMut<'a> {
    tree: &'a mut GameTree,
    id: NodeId,
}

impl NodeMut<'_> {
    /// The name by which the tree finds this node again.
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// Gives a property this one value. Panics as [`add`](Self::add) does.
    pub fn set(&mut self, name: &str, value: impl Display) -> &mut Self {
        self.remove(name).add(name, value)
    }

    /// Adds a value to those that a property has.
    ///
    /// # Panics
    /// If `name` is not made of capital letters.
    pub fn add(&mut self, name: &str, value: impl Display) -> &mut Self {
        let is_valid = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase());
        assert!(is_valid, "`{name}` is not an SGF property name");
        let name = self.tree.intern(name);
        self.tree.push_value(self.id, name, &escape(&value.to_string()));
        self
    }

    /// Adds a point to mark on a board of `size`. Panics as [`add`](Self::add) does.
    pub fn add_point(&mut self, name: &str, point: Point, size: Size) -> &mut Self {
        self.add(name, write_move(point.into(), size))
    }

    /// Removes a property with all its values.
    pub fn remove(&mut self, name: &str) -> &mut Self {
        let GameTree { text, entries, nodes } = &mut *self.tree;
        let own = &mut nodes[self.id.index()].entries;
        let mut end = own.range().start;
        for index in own.range() {
            if text[entries[index].name.range()] != *name {
                entries[end] = entries[index];
                end += 1;
            }
        }
        *own = Span::new(own.range().start..end);
        self
    }
}
