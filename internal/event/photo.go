package event

import (
	"net/http"
	"slices"
)

// IsPhotoType reports a MIME type that a Photo can have.
func IsPhotoType(mime string) bool {
	return slices.Contains([]string{"image/jpeg", "image/png", "image/gif", "image/webp"}, mime)
}

// PhotoType returns the MIME type of a file that can be a Photo, and otherwise "".
func PhotoType(data []byte) string {
	if mime := http.DetectContentType(data); IsPhotoType(mime) {
		return mime
	}
	return ""
}
