package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
)

// The markers of a JPEG's segments.
const (
	markerProgressive = 0xc2
	markerRestart     = 0xd0 // and the next seven
	markerEnd         = 0xd9
	markerScan        = 0xda
	markerJFIF        = 0xe0 // the first of the applications' segments
	markerExif        = 0xe1
	markerAdobe       = 0xee
)

// A scan can take a few bytes and a pass over every pixel. Encoders write one, or ten or so if progressive.
const maxScans, maxProgressiveScans = 4, 32

var (
	jpegStart  = []byte{0xff, 0xd8}
	exifPrefix = []byte("Exif\x00\x00")
)

// jpegFile is a JPEG with its metadata taken out.
type jpegFile struct {
	data, exif  []byte
	progressive bool
}

// stripJPEG keeps only the segments that the pixels need. It drops what follows the picture's end too,
// where phones put videos and more pictures.
func stripJPEG(data []byte) (jpegFile, error) {
	file := jpegFile{data: append(make([]byte, 0, len(data)), jpegStart...)}
	scans := 0
	for rest := data[len(jpegStart):]; ; {
		if rest = rest[nextMarker(rest):]; len(rest) < 4 || rest[1] == markerEnd {
			break
		}
		marker, end := rest[1], 2+int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			return jpegFile{}, fmt.Errorf("%w: a segment is cut short", ErrUnreadable)
		}
		body := rest[4:end]
		switch {
		case marker == markerScan:
			scans++
			end += nextMarker(rest[end:])
		case marker == markerProgressive:
			file.progressive = true
		case marker == markerExif && file.exif == nil && bytes.HasPrefix(body, exifPrefix):
			file.exif = body
		}
		if !isMetadata(marker, body) {
			file.data = append(file.data, rest[:end]...)
		}
		rest = rest[end:]
	}
	switch {
	case scans == 0:
		return jpegFile{}, fmt.Errorf("%w: it has no pixels", ErrUnreadable)
	case scans > maxProgressiveScans, scans > maxScans && !file.progressive:
		return jpegFile{}, fmt.Errorf("%w: %d scans", ErrTooLarge, scans)
	}
	file.data = slices.Clip(append(file.data, 0xff, markerEnd))
	return file, nil
}

// nextMarker returns where the next segment starts, or the length of data if none does.
func nextMarker(data []byte) int {
	for i := 0; ; i++ {
		n := bytes.IndexByte(data[i:], 0xff)
		if i += n; n < 0 || i+1 == len(data) {
			return len(data)
		}
		if next := data[i+1]; next != 0 && next != 0xff && next&^7 != markerRestart {
			return i
		}
	}
}

// isMetadata reports comments and applications' segments, but for the two that say how the colours are
// coded. Those have a fixed length, unless they carry something more, such as a thumbnail.
func isMetadata(marker byte, body []byte) bool {
	switch marker {
	case markerJFIF:
		return len(body) != 14 || !bytes.HasPrefix(body, []byte("JFIF\x00"))
	case markerAdobe:
		return len(body) != 12 || !bytes.HasPrefix(body, []byte("Adobe"))
	}
	return marker > markerJFIF
}
