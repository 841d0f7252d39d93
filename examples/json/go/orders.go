// Package orders reads and writes a page of orders with encoding/json.
package orders

import (
	"encoding/json"
	"os"
)

// Page is the whole document.
type Page struct {
	Page   int     `json:"page"`
	Next   string  `json:"next"`
	Orders []order `json:"orders"`
}

type order struct {
	ID       int64    `json:"id"`
	PlacedAt string   `json:"placedAt"`
	Paid     bool     `json:"paid"`
	Customer customer `json:"customer"`
	Note     *string  `json:"note"`
	Tags     []string `json:"tags"`
	Items    []item   `json:"items"`
}

type customer struct {
	Name    string `json:"name"`
	City    string `json:"city"`
	Country string `json:"country"`
}

type item struct {
	SKU        string  `json:"sku"`
	Title      string  `json:"title"`
	Quantity   int     `json:"quantity"`
	PriceCents int     `json:"priceCents"`
	WeightKg   float64 `json:"weightKg"`
}

// Read is the setup of Parse.
func Read(path string) ([]byte, error) { return os.ReadFile(path) }

// Parse returns what all orders cost, in cents.
func Parse(document []byte) (cents int, err error) {
	var page Page
	err = json.Unmarshal(document, &page)
	for _, order := range page.Orders {
		for _, item := range order.Items {
			cents += item.Quantity * item.PriceCents
		}
	}
	return cents, err
}

// Load is the setup of Write.
func Load(path string) (*Page, error) {
	document, err := Read(path)
	if err != nil {
		return nil, err
	}
	page := new(Page)
	return page, json.Unmarshal(document, page)
}

// Write returns the document in UTF-8.
func Write(page *Page) ([]byte, error) { return json.Marshal(page) }
