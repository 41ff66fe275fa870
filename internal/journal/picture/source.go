package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	_ "image/gif" // for image.Decode

	_ "golang.org/x/image/webp" // for image.Decode
)

const (
	// maxMemory is the most that a picture's pixels may take while it is decoded.
	maxMemory = 128 << 20
	// maxSourceSide keeps out strips so thin that their rows cost more than their pixels.
	maxSourceSide = 1 << 15
)

// source is a file whose headers have been read, and which is safe to decode.
type source struct {
	// data is the file. A JPEG's has no metadata left.
	data        []byte
	mime        string
	size        image.Point
	orientation orientation
}

func inspect(data []byte) (source, error) {
	var exif []byte
	var progressive bool
	if bytes.HasPrefix(data, jpegStart) {
		file, err := stripJPEG(data)
		if err != nil {
			return source{}, err
		}
		data, exif, progressive = file.data, file.exif, file.progressive
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return source{}, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	size, depth := image.Pt(config.Width, config.Height), pixelBytes(config.ColorModel)
	switch format {
	case "jpeg":
		if progressive {
			depth *= 4 // for its coefficients, which are all kept until the last scan
		}
	case "png":
		exif = pngExif(data)
		depth *= 2 // for the passes of an interlaced one
	case "webp":
		exif = webpExif(data)
		depth *= 2 // for a lossless one's transforms, or a lossy one's alpha
	}
	switch {
	case size.X <= 0 || size.Y <= 0:
		return source{}, ErrUnreadable
	case longer(size) > maxSourceSide || size.X*size.Y > maxMemory/depth:
		return source{}, fmt.Errorf("%w: %d × %d pixels", ErrTooLarge, size.X, size.Y)
	}
	return source{data, "image/" + format, size, readOrientation(exif)}, nil
}

// pixelBytes is the most that a decoded pixel takes. A JPEG in CMYK is decoded and then converted.
func pixelBytes(model color.Model) int {
	switch model {
	case color.RGBA64Model, color.NRGBA64Model, color.Gray16Model, color.CMYKModel:
		return 8
	}
	return 4
}

func (s source) decode() (image.Image, error) {
	img, _, err := image.Decode(bytes.NewReader(s.data))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	if img.Bounds().Empty() {
		return nil, ErrUnreadable
	}
	return img, nil
}
