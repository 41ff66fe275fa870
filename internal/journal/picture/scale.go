package picture

import (
	"image"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// halve halves an image until it is less than twice the given side. Each step averages four pixels into
// one, so that fine detail does not turn into noise. The library's smoother scalers would do that in one
// step, but they take 32 bytes for each pixel.
func halve(img image.Image, side int) image.Image {
	for longer(img.Bounds().Size()) >= 2*side {
		img = redraw(img, upright, (longer(img.Bounds().Size())+1)/2)
	}
	return img
}

// redraw returns an image upright and with the given longer side, which should be at least half its own.
func redraw(img image.Image, o orientation, side int) image.Image {
	from := img.Bounds()
	long := longer(from.Size())
	if o == upright && side == long {
		return img
	}
	scaled := func(n int) int { return max(1, (n*side+long/2)/long) }
	size := image.Pt(scaled(from.Dx()), scaled(from.Dy()))

	// Each row of the matrix gives one coordinate of the copy from the image's x, y and 1.
	kx, ky := float64(size.X)/float64(from.Dx()), float64(size.Y)/float64(from.Dy())
	x := [3]float64{kx, 0, -kx * float64(from.Min.X)}
	y := [3]float64{0, ky, -ky * float64(from.Min.Y)}
	if o.transpose {
		x, y, size = y, x, image.Pt(size.Y, size.X)
	}
	if o.flipX {
		x = [3]float64{-x[0], -x[1], float64(size.X) - x[2]}
	}
	if o.flipY {
		y = [3]float64{-y[0], -y[1], float64(size.Y) - y[2]}
	}
	to := image.NewRGBA(image.Rectangle{Max: size})
	draw.ApproxBiLinear.Transform(to, f64.Aff3{x[0], x[1], x[2], y[0], y[1], y[2]}, img, from, draw.Src, nil)
	return to
}
