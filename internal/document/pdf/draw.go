package pdf

import (
	"fmt"
	"image"
	"math"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// Limits on drawing.
const (
	maxPixels      = 16e6   // of a drawing
	maxImagePixels = 100e6  // of an image in the file, which is decoded whole
	maxInspected   = 20_000 // objects of a page that are searched for such an image
)

// ErrOversized is the refusal of a page that would take too long to draw.
var ErrOversized = fmt.Errorf("the page is too large to draw, or has an image of over %.0f megapixels; open the PDF in a viewer", maxImagePixels/1e6)

// Sheet is the shape of a page.
type Sheet struct {
	Size      image.Point // as it is shown, in points
	Left, Top float64     // the corner, in the coordinates of its lines
	Turned    bool        // it is shown turned from those coordinates
}

// Sheet measures a page. They count from 0.
func (d *Document) Sheet(index int) (Sheet, error) {
	r := d.reader(index)
	box := answer(r, d.engine.FPDF_GetPageBoundingBox, requests.FPDF_GetPageBoundingBox{Page: r.page}).Rect
	turn := answer(r, d.engine.FPDFPage_GetRotation, requests.FPDFPage_GetRotation{Page: r.page}).PageRotation
	size := answer(r, d.engine.FPDF_GetPageSizeByIndex, requests.FPDF_GetPageSizeByIndex{Document: d.handle, Index: index})
	return Sheet{
		Size: image.Pt(max(round(size.Width), 1), max(round(size.Height), 1)),
		Left: float64(box.Left), Top: float64(box.Top), Turned: turn != enums.FPDF_PAGE_ROTATION_NONE,
	}, r.failure()
}

func round(x float64) int { return int(math.Round(x)) }

// Draw paints a part of a page on white, with scale pixels to a point. The part is in points from the top left.
func (d *Document) Draw(index int, part image.Rectangle, scale float64) (*image.RGBA, error) {
	sheet, err := d.Sheet(index)
	if err != nil {
		return nil, err
	}
	scaled := func(points int) int { return round(float64(points) * scale) }
	width, height := max(scaled(part.Dx()), 1), max(scaled(part.Dy()), 1)
	r := d.reader(index)
	if float64(width)*float64(height) > maxPixels || r.hasOversizedImage() {
		return nil, ErrOversized
	}
	bitmap := answer(r, d.engine.FPDFBitmap_Create, requests.FPDFBitmap_Create{Width: width, Height: height}).Bitmap
	answer(r, d.engine.FPDFBitmap_FillRect, requests.FPDFBitmap_FillRect{Bitmap: bitmap, Width: width, Height: height, Color: 0xffffffff})
	answer(r, d.engine.FPDF_RenderPageBitmap, requests.FPDF_RenderPageBitmap{
		Bitmap: bitmap, Page: r.page, Flags: enums.FPDF_RENDER_FLAG_REVERSE_BYTE_ORDER,
		StartX: -scaled(part.Min.X), StartY: -scaled(part.Min.Y), SizeX: scaled(sheet.Size.X), SizeY: scaled(sheet.Size.Y),
	})
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	copy(picture.Pix, answer(r, d.engine.FPDFBitmap_GetBuffer, requests.FPDFBitmap_GetBuffer{Bitmap: bitmap}).Buffer)
	answer(r, d.engine.FPDFBitmap_Destroy, requests.FPDFBitmap_Destroy{Bitmap: bitmap})
	for i := 3; i < len(picture.Pix); i += 4 { // PDFium leaves the fourth byte undefined
		picture.Pix[i] = 0xff
	}
	return picture, r.failure()
}

// hasOversizedImage reads only the sizes that images declare.
func (r *pageReader) hasOversizedImage() bool {
	var objects []references.FPDF_PAGEOBJECT
	count := answer(r, r.engine.FPDFPage_CountObjects, requests.FPDFPage_CountObjects{Page: r.page}).Count
	for i := range min(count, maxInspected) {
		objects = append(objects, answer(r, r.engine.FPDFPage_GetObject, requests.FPDFPage_GetObject{Page: r.page, Index: i}).PageObject)
	}
	for next := 0; next < len(objects); next++ {
		object := objects[next]
		switch answer(r, r.engine.FPDFPageObj_GetType, requests.FPDFPageObj_GetType{PageObject: object}).Type {
		case enums.FPDF_PAGEOBJ_IMAGE:
			size, err := r.engine.FPDFImageObj_GetImagePixelSize(&requests.FPDFImageObj_GetImagePixelSize{ImageObject: object})
			if err == nil && float64(size.Width)*float64(size.Height) > maxImagePixels {
				return true
			}
		case enums.FPDF_PAGEOBJ_FORM:
			count := answer(r, r.engine.FPDFFormObj_CountObjects, requests.FPDFFormObj_CountObjects{PageObject: object}).Count
			for i := range min(count, maxInspected-len(objects)) {
				request := requests.FPDFFormObj_GetObject{PageObject: object, Index: uint64(i)}
				objects = append(objects, answer(r, r.engine.FPDFFormObj_GetObject, request).PageObject)
			}
		}
	}
	return false
}
