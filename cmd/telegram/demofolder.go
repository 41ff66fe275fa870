package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal/chronicle"
)

const (
	demoDB = "demo.db"
	// demoReceipt names the campaign of the last demo in a folder and the SHA-256 of its database.
	// They are all that the next demo may replace.
	demoReceipt = ".cronista-demo"
)

// claimForDemo makes dir, and fails if it has a database or a chronicle that a demo must not replace.
func claimForDemo(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("cannot make the folder %s; give --out another: %w", dir, err)
	}
	receipt, _ := os.ReadFile(filepath.Join(dir, demoReceipt)) // with none, nothing here is the demo's
	campaign, sum, _ := strings.Cut(strings.TrimSpace(string(receipt)), " ")

	path := filepath.Join(dir, demoDB)
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		if found, err := fileSum(path); err != nil || found != sum {
			return fmt.Errorf("%s is not as a demo left it, and this one would replace it; move it, or give --out another folder", path)
		}
	}
	occupant, err := chronicle.Occupant(dir)
	if err == nil && occupant != "" && string(occupant) != campaign {
		return fmt.Errorf("%s has the chronicle of another campaign, and the demo's would replace it; give --out another folder", dir)
	}
	return err
}

// signDemo writes the receipt for the closed database in dir.
func signDemo(dir string, id event.CampaignID) error {
	sum, err := fileSum(filepath.Join(dir, demoDB))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, demoReceipt), fmt.Appendln(nil, id, sum), 0o644)
}

// keepDemo moves a closed database into dir, with its receipt.
func keepDemo(dir, scratch string, id event.CampaignID) error {
	if err := signDemo(scratch, id); err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(scratch, demoDB), filepath.Join(dir, demoDB)); err != nil {
		return err
	}
	return os.Rename(filepath.Join(scratch, demoReceipt), filepath.Join(dir, demoReceipt))
}

func fileSum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = file.WriteTo(sum)
	return fmt.Sprintf("%x", sum.Sum(nil)), err
}
