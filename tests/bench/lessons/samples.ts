/** Model-written and model-labelled. Thresholds are chosen on the even entries of each list, and reported on the odd ones. */

/** An objective; the same in other words, and in Spanish; its lesson; that in other words; another lesson of that task. */
export const TASKS = `
Remove duplicate rows from customers.csv | Get rid of the repeated entries in the client spreadsheet | Quitá las filas repetidas de la planilla de clientes | Normalise case and spaces before comparing rows. | Trim whitespace and lowercase the values prior to matching records. | Print how many rows were dropped.
Compute the monthly payment of a 30-year mortgage | How much would I owe the bank each month on a home loan? | Calculá la cuota mensual de un crédito hipotecario | Divide the annual rate by twelve first. | Convert the yearly interest rate to a monthly one before anything else. | Round to cents only at the end.
Find all prime numbers below one million | List every integer up to 1,000,000 that has no divisor but one and itself | Encontrá los números primos menores que un millón | Use a sieve instead of trial division. | Prefer the sieve of Eratosthenes to dividing each candidate. | Print the count rather than the whole list.
Fix the failing login test | The sign-in spec is red, make it pass | Arreglá la prueba de inicio de sesión que falla | Run the test first to see the real error. | Reproduce the failure by running the test before changing code. | Run the whole suite after the fix.
Plot average temperature by month | Draw a chart of how warm it gets through the year | Graficá la temperatura media de cada mes | Parse the dates before grouping. | Convert the date column to real dates and then group. | Label both axes with their units.
Speed up the slow SQL query on the orders table | Our database lookup of purchases takes forever, optimise it | Acelerá la consulta lenta sobre la tabla de pedidos | Read the query plan before adding an index. | Check EXPLAIN output first, and only then create indexes. | Time the query before and after.
Count word frequencies in the novel | Which terms appear most often in this book? | Contá cuántas veces aparece cada palabra en la novela | Strip punctuation before splitting the text. | Remove punctuation marks and then tokenise. | Open the file as UTF-8.
Convert the JSON export to a spreadsheet | Turn this nested API dump into a table for Excel | Pasá la exportación JSON a una hoja de cálculo | Flatten nested objects into dotted columns. | Nested fields should be flattened, with dots in the column names. | Check that the row counts match.
Find the shortest route between two cities | What is the quickest way to drive from one town to another on this road map? | Buscá el camino más corto entre dos ciudades | Use Dijkstra with a heap. | Run Dijkstra's algorithm with a priority queue. | Handle the case where no path exists.
Estimate the probability of rolling three sixes | What are the odds that a trio of dice all show the top face? | Estimá la probabilidad de sacar tres seises con dados | Enumerate all outcomes rather than simulating. | Count every possible outcome exactly instead of sampling. | Print the result as a fraction.
Extract error counts from the server log | Tally how many failures the nginx output recorded | Sacá la cantidad de errores del registro del servidor | Look at a few lines before writing the regex. | Inspect sample lines first, then write the regular expression. | Stream the file line by line.
Resize all photos in the folder | Shrink every picture in this directory | Achicá todas las fotos de la carpeta | Keep the aspect ratio. | Preserve the proportions of width and height. | Write the results to a new folder.
Forecast next quarter's sales | Predict our revenue for the coming three months | Pronosticá las ventas del próximo trimestre | Hold out recent data to check the model. | Validate the model on the latest data, kept apart. | Account for seasonality.
Write a parser for arithmetic expressions | Build a calculator that reads formulas such as 2+3*4 | Escribí un analizador de expresiones aritméticas | Test operator precedence early. | Check the precedence of operators from the start. | Separate the tokeniser from the rest.
Check whether the A/B test result is significant | Did the new variant really beat the control, or was it chance? | Comprobá si el resultado del experimento A/B es significativo | Print the sample sizes with the p-value. | Report the size of each group next to the p-value. | Use a two-sided test.
Solve this sudoku puzzle | Fill the nine-by-nine grid so no digit repeats in a row, column or box | Resolvé este sudoku | Backtrack on the cell with fewest candidates. | Pick the most constrained cell when backtracking. | Verify the finished grid.
Convert timestamps from UTC to local time | Shift these dates and hours into the Buenos Aires zone | Pasá las marcas de tiempo de UTC a la hora local | Use zoneinfo, not a fixed offset. | Avoid hard-coded offsets and rely on the zoneinfo module. | Print one example before and after.
Detect outliers in the sensor readings | Flag abnormal measurements coming from the probe | Detectá valores atípicos en las lecturas del sensor | Use the median, since the mean is skewed. | The mean gets distorted, so rely on the median. | Drop missing values first.
Merge two sorted lists into one | Combine a pair of ordered arrays, keeping their order | Uní dos listas ordenadas en una sola | Test with an empty input. | Include a test where the input is empty. | Walk both with two indices.
Build a landing page with a contact form | Make a small website where visitors can send us a message | Armá una página de inicio con un formulario de contacto | Inline the CSS, as there is no network. | With no network access, embed the styles in the page. | Give each field a label.
Calculate the pressure drop in a water pipe | How much head is lost to friction along this tube? | Calculá la caída de presión en una cañería de agua | Convert everything to SI units first. | Start by putting all quantities in SI units. | Check whether the flow is turbulent.
Validate the email addresses in the list | Tell me which of these mailbox strings are malformed | Validá las direcciones de correo de la lista | Print the rejected ones to check them. | Show the rejected entries so that they can be reviewed. | Do not try to match the whole RFC.
Split the large module into smaller files | Refactor this huge source file by breaking it apart | Dividí el módulo grande en archivos más chicos | Run the tests after each move. | After every move, run the tests again. | Watch for circular imports.
Schedule nurses' shifts for the week | Make a seven-day rota for the hospital staff | Organizá los turnos semanales de las enfermeras | Check every constraint on the final answer. | Verify that the solution satisfies all the constraints. | Start from a greedy assignment.
Summarise the survey responses by age group | Break down the questionnaire answers by how old people are | Resumí las respuestas de la encuesta por grupo de edad | Count blank answers separately. | Treat empty responses as a category of their own. | Show counts beside percentages.
Compute the area under the curve numerically | Approximate this definite integral | Calculá numéricamente el área bajo la curva | Halve the step until the result settles. | Keep refining the step size until the value converges. | Beware of singularities at the ends.
Find which commit introduced the bug | Track down the change in git history that broke things | Averiguá qué commit introdujo el error | Bisect with a small script. | Use a short script to drive the bisection. | Confirm that the oldest revision works.
Reconcile the bank statement with the ledger | Match account transactions against our bookkeeping | Conciliá el extracto bancario con el libro contable | Use Decimal for money, never floats. | Represent amounts as Decimal rather than floating point. | Allow a few days between dates.
Cluster the shoppers by purchasing behaviour | Segment our customers according to what they buy | Agrupá a los compradores según sus hábitos de compra | Scale the features before k-means. | Standardise the variables prior to running k-means. | Fix the random seed.
Decrypt this Caesar cipher | Crack a secret message whose letters were shifted | Descifrá este cifrado César | Try all 26 shifts and score them. | Brute-force every shift and rank the results. | Leave non-letters as they are.
`.trim().split("\n").map((line) => {
  const [objective, reworded, spanish, lesson, lessonReworded, otherLesson] = line.split(" | ");
  return { objective, reworded, spanish, lesson, lessonReworded, otherLesson };
});

/** No task bears on these, though many share a word with one. */
export const UNRELATED = `
Write a poem about autumn
Find a recipe for lentil soup
Check the spelling of this cover letter
Compute the molar mass of glucose
Build a playlist for a wedding
Convert this chord sheet to the key of D
Count the planets that have rings
Who won the 1986 World Cup?
Summarise the plot of Hamlet
Fix the grammar in my essay
Explain how vaccines work
Draft an apology to a neighbour
Estimate how many piano tuners work in Chicago
Remove the wine stain from a shirt
Which houseplants need little water?
Write a bedtime story about a fox
Generate a strong random password
Design a logo for a yoga studio
Teach me the rules of chess
Describe the causes of the French Revolution
Escribí una carta de renuncia
Recomendame una película de terror
Explicá qué es la fotosíntesis
Traducí este párrafo al alemán
Render a rotating cube with WebGL
Set up a firewall on a home router
Simulate the orbit of a comet
Transcribe this audio interview
Solve a quarrel between two flatmates
Calculate the calories in a pizza
`.trim().split("\n");
