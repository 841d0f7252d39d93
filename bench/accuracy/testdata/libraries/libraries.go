// Package libraries is the Go side of the benchmarks on real libraries. Each
// language writes the same document in its setup, and parses it in every call.
package libraries

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"go/parser"
	"go/token"
	"strings"
)

type line struct {
	Product  string  `json:"product" xml:"product,attr"`
	Quantity int     `json:"quantity" xml:"quantity,attr"`
	Price    float64 `json:"price" xml:"price,attr"`
}

type order struct {
	ID       int    `json:"id" xml:"id,attr"`
	Customer string `json:"customer" xml:"customer"`
	Paid     bool   `json:"paid" xml:"paid"`
	Lines    []line `json:"lines" xml:"line"`
}

func repeat(count int, format, separator string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, separator)
}

func quantities(orders []order) int {
	total := 0
	for _, o := range orders {
		for _, l := range o.Lines {
			total += l.Quantity
		}
	}
	return total
}

func NewJSON(orders int) []byte {
	return []byte("[" + repeat(orders, `{"id":%[1]d,"customer":"customer %[1]d","paid":true,"lines":[{"product":"bolt","quantity":1,"price":0.25},`+
		`{"product":"nut","quantity":2,"price":0.1},{"product":"washer","quantity":3,"price":1.75}]}`, ",") + "]")
}

func ParseJSON(document []byte) (int, error) {
	var orders []order
	err := json.Unmarshal(document, &orders)
	return quantities(orders), err
}

func NewXML(orders int) []byte {
	return []byte("<orders>" + repeat(orders, `<order id="%[1]d"><customer>customer %[1]d</customer><paid>true</paid><line product="bolt" quantity="1" price="0.25"/>`+
		`<line product="nut" quantity="2" price="0.1"/><line product="washer" quantity="3" price="1.75"/></order>`, "") + "</orders>")
}

func ParseXML(document []byte) (int, error) {
	var all struct {
		Orders []order `xml:"order"`
	}
	err := xml.Unmarshal(document, &all)
	return quantities(all.Orders), err
}

func NewSource(functions int) string {
	return "package p\n" + repeat(functions, `func f%[1]d(items []item, limit int) result {
	total := 0
	for _, item := range items {
		if item.size > limit && !item.hidden { total += item.size * %[1]d } else { log("skipped", item.name) }
	}
	return result{total: total, names: mapped(items, func(item item) string { return item.name })}
}`, "\n")
}

func ParseSource(source string) (int, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	return len(file.Decls), err
}
