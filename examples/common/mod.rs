//! Pictures with captions, for the example games. Nothing here is about climate.

use std::convert::Infallible;
use std::path::PathBuf;

use embedded_graphics::mono_font::{MonoTextStyle, MonoTextStyleBuilder, iso_8859_1::FONT_7X14};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Alignment, Baseline, Text, TextStyleBuilder};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const PAPER: [u8; 4] = [18, 20, 26, 255];
const LETTERS: MonoTextStyle<'_, Rgb888> = MonoTextStyle::new(&FONT_7X14, Rgb888::WHITE);
const GAP: u32 = 6;
const CAPTION: u32 = 36;

/// RGBA pixels, row by row.
pub struct Picture {
    pub width: u32,
    pub rgba: Vec<u8>,
}

impl Picture {
    pub fn blank([width, height]: [u32; 2]) -> Self {
        Self { width, rgba: PAPER.repeat((width * height) as usize) }
    }

    /// Writes white on black, centred on a pixel.
    pub fn label(&mut self, text: &str, middle: Point) {
        let letters = MonoTextStyleBuilder::from(&LETTERS).background_color(Rgb888::BLACK).build();
        let place = TextStyleBuilder::new().alignment(Alignment::Center).baseline(Baseline::Middle);
        let Ok(_) = Text::with_text_style(text, middle, letters, place.build()).draw(self);
    }

    /// Lays out panels of one size, each under a caption of up to two lines.
    pub fn sheet(panels: &[(String, Picture)], columns: u32) -> Self {
        let pitch = panels[0].1.size() + Size::new(GAP, CAPTION);
        let rows = (panels.len() as u32).div_ceil(columns);
        let mut sheet = Self::blank([columns * pitch.width + GAP, rows * pitch.height + GAP]);
        for (index, (caption, panel)) in (0..).zip(panels) {
            let (x, y) = (GAP + index % columns * pitch.width, index / columns * pitch.height);
            let corner = Point::new(x as i32, (y + GAP) as i32);
            let Ok(_) =
                Text::with_baseline(caption, corner, LETTERS, Baseline::Top).draw(&mut sheet);
            for (y, line) in (y + CAPTION..).zip(panel.rgba.chunks(4 * panel.width as usize)) {
                let start = 4 * (y * sheet.width + x) as usize;
                sheet.rgba[start..start + line.len()].copy_from_slice(line);
            }
        }
        sheet
    }

    /// Writes a PNG to the program's first argument, or else to `name` in the temp folder.
    pub fn save(&self, name: &str) -> Result {
        let path = std::env::args_os()
            .nth(1)
            .map_or_else(|| std::env::temp_dir().join(name), PathBuf::from);
        // A palette makes the file a third of the size.
        let palette = color_quant::NeuQuant::new(1, 256, &self.rgba);
        let indices: Vec<u8> =
            self.rgba.chunks(4).map(|rgba| palette.index_of(rgba) as u8).collect();
        let mut png =
            png::Encoder::new(std::fs::File::create(&path)?, self.width, self.size().height);
        png.set_color(png::ColorType::Indexed);
        png.set_palette(palette.color_map_rgb());
        png.set_filter(png::Filter::NoFilter);
        let mut writer = png.write_header()?;
        writer.write_image_data(&indices)?;
        writer.finish()?;
        println!("The picture is {}", path.display());
        Ok(())
    }
}

impl OriginDimensions for Picture {
    fn size(&self) -> Size {
        Size::new(self.width, self.rgba.len() as u32 / 4 / self.width)
    }
}

impl DrawTarget for Picture {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> std::result::Result<(), Infallible> {
        let bounds = self.bounding_box();
        for Pixel(at, colour) in pixels.into_iter().filter(|pixel| bounds.contains(pixel.0)) {
            let start = 4 * (at.y as usize * self.width as usize + at.x as usize);
            self.rgba[start..start + 3].copy_from_slice(&[colour.r(), colour.g(), colour.b()]);
        }
        Ok(())
    }
}
