//! The embedded typeface, and fitting text to a width.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef};
use plotters::style::text_anchor::HPos;
use plotters::style::{FontDesc, FontStyle, FontTransform, RGBColor, TextStyle, register_font};

use super::canvas::SCALE;
use super::color::{DARK, SOFT};
use crate::output::text::{JOINTS, one_line};

/// The others are narrower than DejaVu Sans, so text that was measured in it still fits.
const FAMILIES: &str = "DejaVu Sans,Helvetica,Arial,sans-serif";
const UNITS_PER_EM: f64 = 2048.0;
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
    /// Reads from the bottom up.
    pub(super) upright: bool,
}

pub(super) const LABEL: Font = Font { size: 13.0, bold: false, colour: DARK, upright: false };
pub(super) const TITLE: Font = Font { size: 19.0, bold: true, ..LABEL };
pub(super) const SUBTITLE: Font = Font { colour: SOFT, ..LABEL };
pub(super) const FIGURE: Font = Font { size: 12.0, ..LABEL };
pub(super) const TICK: Font = Font { colour: SOFT, ..FIGURE };
pub(super) const AXIS: Font = Font { bold: true, ..TICK };
pub(super) const SMALL: Font = Font { size: 11.0, ..TICK };

/// The regular face and the bold, which plotters is given too.
static FACES: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
    let faces = [(FontStyle::Normal, dejavu::sans::regular()), (FontStyle::Bold, dejavu::sans::bold())];
    faces.map(|(weight, bytes)| {
        let registered = register_font(FAMILIES, weight, bytes).ok();
        registered.and(FontRef::try_from_slice(bytes).ok()).expect("the embedded font is valid")
    })
});

impl Font {
    fn face(self) -> &'static FontRef<'static> {
        &FACES[usize::from(self.bold)]
    }

    /// Plotters' two backends take a size to be different multiples of the em. The bitmap's must be even, or
    /// its letters stand at different heights.
    pub(super) fn style(self, is_bitmap: bool) -> TextStyle<'static> {
        LazyLock::force(&FACES);
        let em = self.size * SCALE;
        let size = if is_bitmap { 2.0 * (em * 1.164 / 2.0).round() } else { em * 1.24 };
        let weight = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        let turn = if self.upright { FontTransform::Rotate270 } else { FontTransform::None };
        FontDesc::new(FAMILIES.into(), size, weight).transform(turn).color(&self.colour)
    }

    /// How far a text that plotters has centred must be lowered, for its capitals to be centred.
    pub(super) fn drop(self, is_bitmap: bool) -> f64 {
        self.size * if is_bitmap { 0.25 } else { 0.09 }
    }

    /// Where the ink of each letter begins, counted from the `side` of the text.
    pub(super) fn letter_places(self, text: &str, side: HPos) -> impl Iterator<Item = (char, f64)> {
        let (face, mut pen, mut places) = (self.face(), 0.0, Vec::new());
        let mut glyphs = text.chars().map(|letter| face.glyph_id(letter)).peekable();
        while let Some(glyph) = glyphs.next() {
            places.push(pen + face.h_side_bearing_unscaled(glyph));
            pen += face.h_advance_unscaled(glyph)
                + glyphs.peek().map_or(0.0, |&next| face.kern_unscaled(glyph, next));
        }
        let start = match side {
            HPos::Left => 0.0,
            HPos::Center => pen / 2.0,
            HPos::Right => pen,
        };
        text.chars().zip(places.into_iter().map(move |at| f64::from(at - start) * self.size / UNITS_PER_EM))
    }

    pub(super) fn has(self, letter: char) -> bool {
        self.face().glyph_id(letter).0 != 0
    }

    /// From one line to the next.
    pub(super) fn leading(self) -> f64 {
        (self.size * 1.3).ceil()
    }

    fn advance(self, letter: char) -> f64 {
        let ems = match letter {
            // The one letter that is much narrower in DejaVu than in the typefaces that stand in for it.
            'J' => 0.55,
            _ if self.has(letter) => {
                f64::from(self.face().h_advance_unscaled(self.face().glyph_id(letter))) / UNITS_PER_EM
            }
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
