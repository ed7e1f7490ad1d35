//! Lets plotters draw into a [`Scene`], so that one drawing serves every format.

use std::convert::Infallible;

use plotters::style::RGBColor;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};

use super::font::TICK;
use super::scene::{Align, GRAIN, Point, Scene, Shape, grains};

/// Its coordinates are in grains. Its only texts are the labels of an upright axis.
pub(super) struct Recorder<'a>(pub(super) &'a mut Scene);

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

fn point((x, y): BackendCoord) -> Point {
    (f64::from(x) / GRAIN, f64::from(y) / GRAIN)
}

fn colour(style: &impl BackendStyle) -> RGBColor {
    let (red, green, blue) = style.color().rgb;
    RGBColor(red, green, blue)
}

impl DrawingBackend for Recorder<'_> {
    type ErrorType = Infallible;

    /// A scene grows downwards as it is drawn.
    fn get_size(&self) -> (u32, u32) {
        (grains(self.0.width) as u32, u32::MAX / 4)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect(at, (at.0 + 1, at.1 + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        if style.color().alpha > 0.0 {
            self.0.rule(point(from), point(to), f64::from(style.stroke_width()) / GRAIN, colour(style));
        }
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        _fill: bool,
    ) -> Drawn {
        self.0.block(point(from), point(to), colour(style));
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let (points, width) =
            (path.into_iter().map(point).collect(), f64::from(style.stroke_width()) / GRAIN);
        if style.color().alpha > 0.0 {
            self.0.shapes.push(Shape::Line { points, width, colour: colour(style) });
        }
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.0.shapes.push(Shape::Area {
            points: corners.into_iter().map(point).collect(),
            colour: colour(style),
            opacity: style.color().alpha,
        });
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, _: &S, at: BackendCoord) -> Drawn {
        self.0.text(text, point(at), TICK, Align::End);
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        _: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        Ok((grains(TICK.width(text)) as u32, grains(TICK.size) as u32))
    }
}
