using System.Text.Json.Nodes;

namespace Ecsuite;

/// <summary>A choice or limit of the library, and where its own documentation or source says so.</summary>
internal sealed record Declaration(string Topic, string Value, string Source);

/// <summary>What an adapter says of its library, in answer to hello.</summary>
internal sealed record Claims(string Name, string Version)
{
    public static readonly string[] Integers = ["A", "B", "C", "D", "E", "F", "G", "H"];
    public static readonly string[] Tags = ["T", "U", "V"];
    public static readonly string[] WideIntegers = [.. Enumerable.Range(0, 300).Select(number => $"C{number}")];

    public string[] Types { get; init; } = Integers;
    public string[] Features { get; init; } = [];
    public Declaration[] Declarations { get; init; } = [];

    /// <summary>False for a library whose freed worlds leave something behind. That makes a check far slower.</summary>
    public bool ManyCases { get; init; } = true;

    public JsonObject Hello() => new()
    {
        ["protocol"] = 1,
        ["name"] = Name,
        ["version"] = Version,
        ["build"] = $".NET {Environment.Version}",
        ["many_cases"] = ManyCases,
        ["types"] = new JsonArray([.. Types]),
        ["features"] = new JsonArray([.. Features]),
        ["declarations"] = new JsonArray([.. Declarations.Select(line => new JsonObject
        {
            ["topic"] = line.Topic,
            ["value"] = line.Value,
            ["source"] = line.Source,
        })]),
    };
}
