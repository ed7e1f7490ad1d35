//! The embedded typeface, and fitting text to a width.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef};
use plotters::style::RGBColor;

use super::color::{DARK, SOFT};
use crate::output::text::{JOINTS, one_line};

/// Room kept for a character that DejaVu lacks, in ems: enough for an ideograph or an emoji.
const UNKNOWN_WIDTH: f64 = 1.3;
/// Browsers round glyphs' widths, and may have to use another typeface.
const SLACK: f64 = 1.03;

#[derive(Clone, Copy, Debug)]
pub(super) struct Font {
    /// The em, in pixels.
    pub(super) size: f64,
    pub(super) bold: bool,
    pub(super) colour: RGBColor,
}

pub(super) const TITLE: Font = Font { size: 19.0, bold: true, colour: DARK };
pub(super) const COMPACT_TITLE: Font = Font { size: 14.0, ..TITLE };
pub(super) const SUBTITLE: Font = Font { size: 13.0, bold: false, colour: SOFT };
pub(super) const LABEL: Font = Font { size: 13.0, bold: false, colour: DARK };
pub(super) const AXIS: Font = Font { size: 12.0, bold: true, colour: SOFT };
pub(super) const PANEL_TITLE: Font = Font { colour: DARK, ..AXIS };
pub(super) const FIGURE: Font = Font { size: 12.0, bold: false, colour: DARK };
pub(super) const TICK: Font = Font { size: 12.0, bold: false, colour: SOFT };
pub(super) const SMALL: Font = Font { size: 11.0, bold: false, colour: SOFT };

impl Font {
    pub(super) fn face(self) -> &'static FontRef<'static> {
        static FACES: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
            [dejavu::sans::regular(), dejavu::sans::bold()]
                .map(|bytes| FontRef::try_from_slice(bytes).expect("the embedded font is valid"))
        });
        &FACES[usize::from(self.bold)]
    }

    pub(super) fn has(self, letter: char) -> bool {
        self.face().glyph_id(letter).0 != 0
    }

    /// From one line to the next.
    pub(super) fn leading(self) -> f64 {
        (self.size * 1.3).ceil()
    }

    fn advance(self, letter: char) -> f64 {
        let face = self.face();
        let known = face.h_advance_unscaled(face.glyph_id(letter)) / face.units_per_em().unwrap_or(1.0);
        let ems = match letter {
            // The one letter that is much narrower in DejaVu than in the typefaces that stand in for it.
            'J' => 0.55,
            _ if self.has(letter) => known.into(),
            _ => UNKNOWN_WIDTH,
        };
        ems * self.size * SLACK
    }

    pub(super) fn width(self, text: &str) -> f64 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    pub(super) fn widest<S: AsRef<str>>(self, texts: impl IntoIterator<Item = S>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// How many bytes of `letters` fit in `width`.
    fn fitting(self, letters: impl Iterator<Item = char>, width: f64) -> usize {
        let mut used = 0.0;
        let fits = |&letter: &char| {
            used += self.advance(letter);
            used <= width + 0.01
        };
        letters.take_while(fits).map(char::len_utf8).sum()
    }

    /// Any text as one line within `width`. It loses its middle, as long names often differ at the end.
    pub(super) fn fit(self, text: &str, width: f64) -> String {
        let text = one_line(text);
        if self.fitting(text.chars(), width) == text.len() {
            return text;
        }
        let room = width - self.advance('…');
        let head = &text[..self.fitting(text.chars(), room * 0.55)];
        let tail = &text[text.len() - self.fitting(text.chars().rev(), room - self.width(head))..];
        format!("{}…{}", head.trim_end(), tail.trim_start())
    }

    /// Any text as at most `most` lines within `width`.
    pub(super) fn wrap(self, text: &str, width: f64, most: usize) -> Vec<String> {
        let text = one_line(text);
        let mut rest = text.as_str();
        let mut lines = Vec::new();
        while lines.len() + 1 < most {
            let end = self.fitting(rest.chars(), width);
            if end == 0 || end == rest.len() {
                break;
            }
            let after = |joints: &[char]| rest[..end].rfind(joints).map(|at| at + 1);
            let word = if rest[end..].starts_with(' ') { Some(end) } else { after(&[' ']) };
            let (line, next) = rest.split_at(word.or_else(|| after(&JOINTS)).unwrap_or(end));
            lines.push(line.trim_end().to_owned());
            rest = next.trim_start();
        }
        lines.extend((!rest.is_empty()).then(|| self.fit(rest, width)));
        lines
    }
}
