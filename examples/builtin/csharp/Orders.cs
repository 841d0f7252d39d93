using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;

public static class Orders
{
    public static string Read(string path) => File.ReadAllText(path);

    /// <summary>Parses a JSON list of orders into maps and lists, and adds up the paid ones.</summary>
    public static double Run(string text)
    {
        double total = 0;
        foreach (Dictionary<string, object> order in (List<object>)new Parser(text).Value())
        {
            if ((bool)order["paid"])
            {
                foreach (Dictionary<string, object> item in (List<object>)order["items"])
                {
                    total += (double)item["quantity"] * (double)item["price"];
                }
            }
        }
        return total;
    }

    /// <summary>Reads JSON that is known to be valid.</summary>
    sealed class Parser
    {
        readonly string text;
        int at;

        public Parser(string text) => this.text = text;

        public object Value()
        {
            switch (Peek())
            {
                case '{':
                    var map = new Dictionary<string, object>();
                    for (at++; More('}');)
                    {
                        string key = Quoted();
                        Peek();
                        at++; // the colon
                        map[key] = Value();
                    }
                    return map;
                case '[':
                    var list = new List<object>();
                    for (at++; More(']');)
                    {
                        list.Add(Value());
                    }
                    return list;
                case '"':
                    return Quoted();
                case 't':
                    at += "true".Length;
                    return true;
                case 'f':
                    at += "false".Length;
                    return false;
                case 'n':
                    at += "null".Length;
                    return null;
                default:
                    int start = at;
                    for (char c = text[at]; c > ' ' && c != ',' && c != ']' && c != '}'; c = text[at])
                    {
                        at++;
                    }
                    return double.Parse(text.Substring(start, at - start), CultureInfo.InvariantCulture);
            }
        }

        /// <summary>Skips white space.</summary>
        char Peek()
        {
            while (text[at] <= ' ')
            {
                at++;
            }
            return text[at];
        }

        /// <summary>Steps over a comma or the closing bracket, and says whether a value follows.</summary>
        bool More(char closing)
        {
            char c = Peek();
            if (c == ',' || c == closing)
            {
                at++;
            }
            return c != closing;
        }

        string Quoted()
        {
            Peek();
            string unescaped = "";
            int start = ++at;
            while (text[at] != '"')
            {
                if (text[at] == '\\')
                {
                    unescaped += text.Substring(start, at - start) + Escape();
                    start = at;
                }
                else
                {
                    at++;
                }
            }
            return unescaped + text.Substring(start, at++ - start);
        }

        char Escape()
        {
            char letter = text[at + 1];
            at += 2;
            if (letter != 'u')
            {
                return "\"\\/\b\f\n\r\t"["\"\\/bfnrt".IndexOf(letter)];
            }
            at += 4;
            return (char)Convert.ToInt32(text.Substring(at - 4, 4), 16);
        }
    }
}
