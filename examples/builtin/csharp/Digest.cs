using System;
using System.IO;
using System.Security.Cryptography;

public static class Digest
{
    public static byte[] Read(string path) => File.ReadAllBytes(path);

    /// <summary>Returns the standard library's SHA-256 in hexadecimal.</summary>
    public static string Run(byte[] data)
    {
        using var sha256 = SHA256.Create();
        return BitConverter.ToString(sha256.ComputeHash(data)).Replace("-", "").ToLowerInvariant();
    }
}
