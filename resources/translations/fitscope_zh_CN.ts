<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>Fitscope</name>
    <message>
      <source>Solver</source>
      <translation>求解器</translation>
    </message>
    <message>
      <source>Outcome</source>
      <translation>结束状态</translation>
    </message>
    <message>
      <source>Equation</source>
      <translation>回归方程</translation>
    </message>
    <message>
      <source>Coefficients</source>
      <translation>系数</translation>
    </message>
    <message>
      <source>Steps</source>
      <translation>迭代次数</translation>
    </message>
    <message>
      <source>Epochs</source>
      <translation>轮数</translation>
    </message>
    <message>
      <source>Rows read</source>
      <translation>读取样本数</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>用时</translation>
    </message>
    <message>
      <source>Loss</source>
      <translation>损失</translation>
    </message>
    <message>
      <source>MSE</source>
      <translation>MSE</translation>
    </message>
    <message>
      <source>Test MSE</source>
      <translation>测试集 MSE</translation>
    </message>
    <message>
      <source>Excess</source>
      <translation>与最优之差</translation>
    </message>
    <message>
      <source>Notes</source>
      <translation>备注</translation>
    </message>
    <message>
      <source>R²</source>
      <translation>R²</translation>
    </message>
    <message>
      <source>Adjusted R²</source>
      <translation>调整后 R²</translation>
    </message>
    <message>
      <source>RMSE</source>
      <translation>RMSE</translation>
    </message>
    <message>
      <source>MAE</source>
      <translation>MAE</translation>
    </message>
    <message>
      <source>Coefficient</source>
      <translation>系数</translation>
    </message>
    <message>
      <source>Estimate</source>
      <translation>估计值</translation>
    </message>
    <message>
      <source>Std. error</source>
      <translation>标准误</translation>
    </message>
    <message>
      <source>{value}</source>
      <translation>{value}</translation>
    </message>
    <message>
      <source>95% low</source>
      <translation>95% 下限</translation>
    </message>
    <message>
      <source>95% high</source>
      <translation>95% 上限</translation>
    </message>
    <message>
      <source>Extrapolates</source>
      <translation>是否外推</translation>
    </message>
    <message>
      <source>File</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Student</source>
      <translation>学生</translation>
    </message>
    <message>
      <source>Answer</source>
      <translation>回答</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>随机种子</translation>
    </message>
    <message>
      <source>Fingerprint</source>
      <translation>数据指纹</translation>
    </message>
    <message>
      <source>Remark</source>
      <translation>说明</translation>
    </message>
    <message>
      <source>In the data's own units. A copy has every digit.</source>
      <translation>按数据的原始单位表示。复制时保留全部有效数字。</translation>
    </message>
    <message>
      <source>Spent computing, after the one pass over the data that all solvers share.</source>
      <translation>计算耗时，不含所有求解器共用的那一遍数据扫描。</translation>
    </message>
    <message>
      <source>What the solvers minimise.</source>
      <translation>求解器要最小化的量。</translation>
    </message>
    <message>
      <source>The mean squared residual of the fitted rows.</source>
      <translation>训练集上的均方误差，即残差平方的平均值。</translation>
    </message>
    <message>
      <source>The mean squared residual of the held-out rows.</source>
      <translation>测试集上的均方误差，即残差平方的平均值。</translation>
    </message>
    <message>
      <source>The distance from the optimum: how far the MSE lies above the least.</source>
      <translation>与最优解的差距：MSE 比最小值高出多少。</translation>
    </message>
    <message>
      <source>The share of the target's variance that the fit explains.</source>
      <translation>决定系数：目标变量的方差中能由模型解释的比例。</translation>
    </message>
    <message>
      <source>How much the estimate would vary from sample to sample.</source>
      <translation>估计值随样本不同而波动的幅度。</translation>
    </message>
    <message>
      <source>The estimate, in standard errors.</source>
      <translation>估计值与其标准误之比。</translation>
    </message>
    <message>
      <source>The chance of a t this large if the true coefficient were 0.</source>
      <translation>假如真实系数为 0，t 的绝对值不小于当前值的概率。</translation>
    </message>
    <message>
      <source>This extrapolates: “{name}” ran from {low} to {high} in the fitted rows.</source>
      <translation>这是外推：训练集中“{name}”的范围是 {low} 到 {high}。</translation>
    </message>
    <message>
      <source>Rows with no prediction, as a value is missing or new to the model: {count}.</source>
      <translation>有 {count} 行无法预测，因为取值缺失或未在训练集中出现过。</translation>
    </message>
    <message>
      <source>A prediction needs a value for: {names}.</source>
      <translation>预测需要这些特征的值：{names}。</translation>
    </message>
    <message>
      <source>“{name}” holds another kind of value here than in the fitted data.</source>
      <translation>这里“{name}”的类型与训练集中的不同。</translation>
    </message>
    <message>
      <source>“{name}” is in {unit} here, but in {fitted} in the fitted data.</source>
      <translation>这里“{name}”的单位是{unit}，而训练集中是{fitted}。</translation>
    </message>
    <message>
      <source>cannot run</source>
      <translation>无法运行</translation>
    </message>
    <message>
      <source>not finished</source>
      <translation>未完成</translation>
    </message>
    <message>
      <source>The scale of the loss is {scale}.</source>
      <translation>损失的尺度为 {scale}。</translation>
    </message>
    <message>
      <source>{solver}, step {number}</source>
      <translation>{solver}，第 {number} 步</translation>
    </message>
    <message>
      <source>Standard errors and intervals are withheld: their formulas hold only for the squared loss.</source>
      <translation>不给出标准误和置信区间：其公式只对平方损失成立。</translation>
    </message>
    <message>
      <source>Standard errors and intervals are withheld: the run has not converged.</source>
      <translation>不给出标准误和置信区间：这次运行尚未收敛。</translation>
    </message>
    <message>
      <source>Standard errors and intervals are withheld: they need more rows than coefficients.</source>
      <translation>不给出标准误和置信区间：样本数必须大于系数个数。</translation>
    </message>
    <message>
      <source>Standard errors and intervals are withheld: the data cannot tell some coefficients apart.</source>
      <translation>不给出标准误和置信区间：由这些数据无法区分某些系数。</translation>
    </message>
    <message>
      <source>Standard errors and intervals are withheld: this run is too far from the least-squares fit for them.</source>
      <translation>不给出标准误和置信区间：这次运行离最小二乘解还太远。</translation>
    </message>
    <message>
      <source>it is open in another program, or you may not write there</source>
      <translation>它已在其他程序中打开，或者该位置不允许写入</translation>
    </message>
    <message>
      <source>the disk is full</source>
      <translation>磁盘已满</translation>
    </message>
    <message>
      <source>its folder does not exist</source>
      <translation>所在的文件夹不存在</translation>
    </message>
    <message>
      <source>a folder or a device has that name</source>
      <translation>已有同名的文件夹或设备</translation>
    </message>
    <message>
      <source>“{name}” is a folder. Choose a file inside it.</source>
      <translation>“{name}”是文件夹，请选择其中的文件。</translation>
    </message>
    <message>
      <source>“{name}” is not an ordinary file. Save the table to a file first.</source>
      <translation>“{name}”不是普通文件，请先把表格保存成文件。</translation>
    </message>
    <message>
      <source>There is no file “{path}”.</source>
      <translation>找不到文件“{path}”。</translation>
    </message>
    <message>
      <source>“{name}” is locked or not yours to read. Close it in any other program and try again.</source>
      <translation>“{name}”被锁定或无权读取。请在其他程序中关闭它后重试。</translation>
    </message>
    <message>
      <source>“{name}” cannot be read: {reason}.</source>
      <translation>无法读取“{name}”：{reason}。</translation>
    </message>
    <message>
      <source>“{name}” cannot be saved: {cause}.</source>
      <translation>无法保存“{name}”：{cause}。</translation>
    </message>
    <message>
      <source>“{name}” is read-only. Save under another name.</source>
      <translation>“{name}”是只读文件。请换一个文件名保存。</translation>
    </message>
    <message>
      <source>automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>{name} {value}</source>
      <translation>{name} {value}</translation>
    </message>
    <message>
      <source>on</source>
      <translation>开</translation>
    </message>
    <message>
      <source>off</source>
      <translation>关</translation>
    </message>
    <message>
      <source>{label}: {state}</source>
      <translation>{label}：{state}</translation>
    </message>
    <message>
      <source>{label}: choose one of {choices}.</source>
      <translation>{label}：请从 {choices} 中选择。</translation>
    </message>
    <message>
      <source>{label}: a whole number is needed.</source>
      <translation>{label}：需要整数。</translation>
    </message>
    <message>
      <source>{label}: the value must be from {low} to {high}.</source>
      <translation>{label}：取值必须在 {low} 到 {high} 之间。</translation>
    </message>
    <message>
      <source>“{text}” is not a number.</source>
      <translation>“{text}”不是数字。</translation>
    </message>
    <message>
      <source>No column holds two or more numbers, so there is nothing to predict.</source>
      <translation>每一列的数字都不足两个，没有可预测的变量。</translation>
    </message>
    <message>
      <source>Only “{name}” holds numbers, and a fit needs a second such column. In “{other}”, cells such as “{example}” are neither numbers nor dates.</source>
      <translation>只有“{name}”一列是数字，拟合还需要另一列数字。“{other}”中“{example}”这样的单元格既不是数字也不是日期。</translation>
    </message>
    <message>
      <source>Only “{name}” holds numbers, and a fit needs a second such column.</source>
      <translation>只有“{name}”一列是数字，拟合还需要另一列数字。</translation>
    </message>
    <message>
      <source>Intercept</source>
      <translation>截距</translation>
    </message>
    <message>
      <source>The value of y where every x is 0.</source>
      <translation>所有 x 都为 0 时 y 的值。</translation>
    </message>
    <message>
      <source>Slopes</source>
      <translation>斜率</translation>
    </message>
    <message>
      <source>One number for each feature, with commas between.</source>
      <translation>每个特征一个数，用逗号隔开。</translation>
    </message>
    <message>
      <source>Noise</source>
      <translation>噪声</translation>
    </message>
    <message>
      <source>The standard deviation of the normal noise added to y.</source>
      <translation>加到 y 上的正态噪声的标准差。</translation>
    </message>
    <message>
      <source>Rows</source>
      <translation>样本数</translation>
    </message>
    <message>
      <source>How many points to make.</source>
      <translation>要生成的样本个数。</translation>
    </message>
    <message>
      <source>Range of x</source>
      <translation>x 的范围</translation>
    </message>
    <message>
      <source>Each x is uniform from 0 to this.</source>
      <translation>每个 x 在 0 到此值之间均匀分布。</translation>
    </message>
    <message>
      <source>The same seed gives the same random numbers.</source>
      <translation>种子相同，随机数就相同。</translation>
    </message>
    <message>
      <source>The generator needs one slope or more.</source>
      <translation>生成数据至少需要一个斜率。</translation>
    </message>
    <message>
      <source>The generator makes {features} features and {cells} numbers at most.</source>
      <translation>最多只能生成 {features} 个特征、{cells} 个数。</translation>
    </message>
    <message>
      <source>The file holds {size} MB of data, and the limit is {limit} MB.</source>
      <translation>文件含有 {size} MB 数据，上限是 {limit} MB。</translation>
    </message>
    <message>
      <source>The table has more columns than the limit of {limit}.</source>
      <translation>表格的列数超过了上限 {limit}。</translation>
    </message>
    <message>
      <source>The table has more rows than the limit of {limit}.</source>
      <translation>表格的行数超过了上限 {limit}。</translation>
    </message>
    <message>
      <source>The table has more cells than the limit of {limit}.</source>
      <translation>表格的单元格数超过了上限 {limit}。</translation>
    </message>
    <message>
      <source>Transpose the table? Its variables seem to run along the rows, and until you transpose it each column is read as one.</source>
      <translation>要转置表格吗？各变量似乎是按行排列的，转置之前程序会把每一列当作一个变量。</translation>
    </message>
    <message>
      <source>The copied cells are {width} columns wide, and from “{name}” on the table has only {room}.</source>
      <translation>复制的单元格有 {width} 列，而表中从“{name}”起只有 {room} 列。</translation>
    </message>
    <message>
      <source>Pasted {rows} × {columns} cells.</source>
      <translation>已粘贴 {rows} × {columns} 个单元格。</translation>
    </message>
    <message>
      <source>{pasted} Some count as missing: {why}</source>
      <translation>{pasted}其中一些按缺失处理：{why}</translation>
    </message>
    <message>
      <source>“{text}” could be one number or two. Put tabs between cells, and a point before decimals.</source>
      <translation>“{text}”可能是一个数，也可能是两个数。请用制表符分隔单元格，并用小数点表示小数。</translation>
    </message>
    <message>
      <source>There are no cells to paste. Copy some first.</source>
      <translation>没有可粘贴的单元格。请先复制。</translation>
    </message>
    <message>
      <source>“{text}” is not a range of cells. Write its top left and bottom right corners, like B3:F20.</source>
      <translation>“{text}”不是单元格区域。请写出左上角和右下角，如 B3:F20。</translation>
    </message>
    <message>
      <source>There is no data: the file is empty.</source>
      <translation>没有数据：文件是空的。</translation>
    </message>
    <message>
      <source>Unpacked, the file holds more than the limit of {limit} MB.</source>
      <translation>文件解压后的大小超过了上限 {limit} MB。</translation>
    </message>
    <message>
      <source>This archive has a password or an unusual compression. Unpack the file first.</source>
      <translation>这个压缩包设有密码，或使用了不常见的压缩方式。请先解压。</translation>
    </message>
    <message>
      <source>This file cannot be unpacked: it is damaged or cut off.</source>
      <translation>无法解压这个文件：它已损坏或不完整。</translation>
    </message>
    <message>
      <source>The names repeat side by side, and only the first block of columns is chosen. If the others carry on the same table, move them under it.</source>
      <translation>列名并排重复出现，默认只选用第一组列。如果其余各组是同一张表的后续部分，请把它们移到第一组下方。</translation>
    </message>
    <message>
      <source>There are column names but no rows of data.</source>
      <translation>只有列名，没有数据行。</translation>
    </message>
    <message>
      <source>Cells beside the table are left out, such as “{text}”.</source>
      <translation>表格旁边的单元格未读入，如“{text}”。</translation>
    </message>
    <message>
      <source>Lines left out for having too many or too few cells ({count}): {lines}.</source>
      <translation>因单元格过多或过少而未读入的行（{count} 行）：{lines}。</translation>
    </message>
    <message>
      <source>Lines that end early, whose last cells are taken to be empty ({count}): {lines}.</source>
      <translation>提前结束、末尾单元格按空值处理的行（{count} 行）：{lines}。</translation>
    </message>
    <message>
      <source>There is no encoding “{name}”. Try one of: {names}.</source>
      <translation>没有名为“{name}”的编码。可以试试：{names}。</translation>
    </message>
    <message>
      <source>This file is not text or a workbook. Save the table as CSV or xlsx.</source>
      <translation>这个文件既不是文本也不是工作簿。请把表格另存为 CSV 或 xlsx。</translation>
    </message>
    <message>
      <source>There is no data in the range {range}.</source>
      <translation>区域 {range} 中没有数据。</translation>
    </message>
    <message>
      <source>Line {line} has {names} names, but the rows below it have {cells} cells. If a name has several words, put two spaces between the names.</source>
      <translation>第 {line} 行有 {names} 个列名，下面各行却有 {cells} 个单元格。如果列名由几个词组成，请在列名之间留两个空格。</translation>
    </message>
    <message>
      <source>The file changed while it was being read. Try again.</source>
      <translation>文件在读取过程中被改动了，请重试。</translation>
    </message>
    <message>
      <source>Some characters could not be decoded and are shown as �. Try another encoding.</source>
      <translation>有些字符无法解码，显示为 �。请换一种编码试试。</translation>
    </message>
    <message>
      <source>This is a web page or another document, not a table. Save it as CSV or xlsx.</source>
      <translation>这是网页或其他文档，不是表格。请另存为 CSV 或 xlsx。</translation>
    </message>
    <message>
      <source>A line is longer than the limit of {limit} characters.</source>
      <translation>有一行超过了 {limit} 个字符的上限。</translation>
    </message>
    <message>
      <source>Another table begins at line {line}, “{text}”. It and all below it are left out.</source>
      <translation>第 {line} 行“{text}”起是另一张表，该行及其下各行均未读入。</translation>
    </message>
    <message>
      <source>The rows from line {line} on stand apart, but are read as part of the table. If they do not belong to it, choose a range.</source>
      <translation>从第 {line} 行起的各行与上方隔开，但仍作为表格的一部分读入。如果它们不属于该表格，请指定区域。</translation>
    </message>
    <message>
      <source>The table ends at a blank row. Line {line}, “{text}”, and all below it are left out.</source>
      <translation>表格到空行为止。第 {line} 行“{text}”及其下方的内容未读入。</translation>
    </message>
    <message>
      <source>There is no sheet “{name}”. The sheets are: {names}.</source>
      <translation>没有名为“{name}”的工作表。现有的工作表：{names}。</translation>
    </message>
    <message>
      <source>The sheet “{sheet}” is read. The sheets are: {sheets}.</source>
      <translation>读取的是工作表“{sheet}”。全部工作表：{sheets}。</translation>
    </message>
    <message>
      <source>This archive holds further archives. Unpack the file first.</source>
      <translation>这个压缩包里还套着多层压缩包。请先解压。</translation>
    </message>
    <message>
      <source>There is no data: every cell is empty.</source>
      <translation>没有数据：所有单元格都是空的。</translation>
    </message>
    <message>
      <source>There are no column names in row {row}: it is empty.</source>
      <translation>第 {row} 行是空的，没有列名。</translation>
    </message>
    <message>
      <source>These lines above the table are skipped: {lines}.</source>
      <translation>已跳过表格上方的这些行：{lines}。</translation>
    </message>
    <message>
      <source>Line {line} has one name too few. The first column is taken for row numbers, as R writes them.</source>
      <translation>第 {line} 行少一个列名，因此按 R 的格式把第一列视为行号。</translation>
    </message>
    <message>
      <source>Line {line}, “{text}”, is not used for names, as the rows below it have more cells.</source>
      <translation>第 {line} 行“{text}”没有用作列名，因为下面各行的单元格更多。</translation>
    </message>
    <message>
      <source>Line {line} has fewer names than the rows have cells. They are given to the first columns.</source>
      <translation>第 {line} 行的列名少于各行的单元格，这些列名依次用于前几列。</translation>
    </message>
    <message>
      <source>The sheet spans more cells than the limit of {limit}. If a stray cell lies far from the table, delete it, or copy the table to a new file.</source>
      <translation>工作表占用的单元格数超过了上限 {limit}。如果离表格很远的地方有多余的单元格，请删除它，或把表格复制到新文件中。</translation>
    </message>
    <message>
      <source>The cells hold more text than the limit of {limit} MB.</source>
      <translation>单元格中的文本总量超过了上限 {limit} MB。</translation>
    </message>
    <message>
      <source>Reading stopped: the file is damaged, or needs more memory than the limit of {limit} MB. Copy the table to a new file, or save it as CSV.</source>
      <translation>读取已中止：文件已损坏，或所需内存超过了上限 {limit} MB。请把表格复制到新文件中，或另存为 CSV。</translation>
    </message>
    <message>
      <source>This {format} file cannot be read: it is damaged or cut off.</source>
      <translation>无法读取这个 {format} 文件：它已损坏或不完整。</translation>
    </message>
    <message>
      <source>This file cannot be opened as a workbook: it is damaged, has a password, or is something else.</source>
      <translation>这个文件无法作为工作簿打开：它可能已损坏、设有密码，或并非工作簿。</translation>
    </message>
    <message>
      <source>This ARFF file has tables inside its cells, which cannot be read.</source>
      <translation>这个 ARFF 文件的单元格中嵌有表格，无法读取。</translation>
    </message>
    <message>
      <source>Line {line} has {cells} values, but {names} attributes are declared.</source>
      <translation>第 {line} 行有 {cells} 个值，但声明了 {names} 个属性。</translation>
    </message>
    <message>
      <source>This MATLAB file has no vector or matrix of real numbers. Save a table with writetable, as CSV.</source>
      <translation>这个 MATLAB 文件中没有实数向量或矩阵。table 类型的数据请用 writetable 保存为 CSV。</translation>
    </message>
    <message>
      <source>These variables are left out, as they are no vectors or matrices of real numbers: {names}.</source>
      <translation>以下变量不是实数向量或矩阵，未读取：{names}。</translation>
    </message>
    <message>
      <source>These columns are read by their value labels: {columns}. To use a column's codes, set its type to number.</source>
      <translation>以下列按值标签读取：{columns}。如需使用某列的编码，请把它的类型设为数字。</translation>
    </message>
    <message>
      <source>“{name}” is not in the chosen encoding. Try another.</source>
      <translation>“{name}”的编码与所选的不符，请换一种编码。</translation>
    </message>
    <message>
      <source>The separator must be one character, other than a quotation mark or a line break.</source>
      <translation>分隔符必须是单个字符，且不能是引号或换行符。</translation>
    </message>
    <message>
      <source>The decimal mark must be a point or a comma.</source>
      <translation>小数符号必须是点或逗号。</translation>
    </message>
    <message>
      <source>The header row is counted from 1, or is 0 for none.</source>
      <translation>列名所在行从 1 数起；没有列名则填 0。</translation>
    </message>
    <message>
      <source>No column holds finite numbers. The columns are: {names}.</source>
      <translation>没有一列含有有限的数值。现有的列：{names}。</translation>
    </message>
    <message>
      <source>There is only one column, and a fit needs two. Check the separator.</source>
      <translation>只有一列，而拟合需要两列。请检查分隔符。</translation>
    </message>
    <message>
      <source>There is only one row of data, and a fit needs at least two.</source>
      <translation>只有一行数据，而拟合至少需要两行。</translation>
    </message>
    <message>
      <source>{reason} {advice}</source>
      <translation>{reason}{advice}</translation>
    </message>
    <message>
      <source>There are too many rows to transpose: the limit is {limit}.</source>
      <translation>行数太多，无法转置：上限是 {limit} 行。</translation>
    </message>
    <message>
      <source>There is nothing to transpose: no row has two cells. Check the separator.</source>
      <translation>没有可转置的内容：没有一行含有两个单元格。请检查分隔符。</translation>
    </message>
    <message>
      <source>This kind of MATLAB or Octave file cannot be read. Save it again with save -v7.</source>
      <translation>无法读取这种 MATLAB 或 Octave 文件。请用 save -v7 重新保存。</translation>
    </message>
    <message>
      <source>RAR and 7z archives cannot be read. Unpack the file first.</source>
      <translation>无法读取 RAR 和 7z 压缩包。请先解压。</translation>
    </message>
    <message>
      <source>This old kind of Excel file cannot be read. Open it in Excel or WPS, and save it as xlsx.</source>
      <translation>无法读取这种旧式 Excel 文件。请用 Excel 或 WPS 打开，再另存为 xlsx。</translation>
    </message>
    <message>
      <source>A quotation mark on line {line} is never closed: the file may be cut off.</source>
      <translation>第 {line} 行的引号没有闭合：文件可能不完整。</translation>
    </message>
    <message>
      <source>Totals and remarks are not read as data: {rows}.</source>
      <translation>合计和备注不作为数据读入：{rows}。</translation>
    </message>
    <message>
      <source>The last row equals the sum of the rows above it. If it is a total, remove it.</source>
      <translation>最后一行等于上面各行之和。如果它是合计行，请删除。</translation>
    </message>
    <message>
      <source>The first row equals the sum of the rows below it. If it is a total, remove it.</source>
      <translation>第一行等于下面各行之和。如果它是合计行，请删除。</translation>
    </message>
    <message>
      <source>These rows are named like totals, but are read as data: {rows}.</source>
      <translation>这些行的名称像是合计，但仍作为数据读入：{rows}。</translation>
    </message>
    <message>
      <source>House sales in Ames, Iowa, collected by Dean De Cock (2011).</source>
      <translation>美国艾奥瓦州埃姆斯市的房屋成交记录，由 Dean De Cock 收集（2011）。</translation>
    </message>
    <message>
      <source>Seven points</source>
      <translation>七个点</translation>
    </message>
    <message>
      <source>Small enough to check by hand</source>
      <translation>数据很少，可以手算验证</translation>
    </message>
    <message>
      <source>Eight points</source>
      <translation>八个点</translation>
    </message>
    <message>
      <source>A line through scattered points</source>
      <translation>穿过散点的一条直线</translation>
    </message>
    <message>
      <source>Noisy line</source>
      <translation>带噪声的直线</translation>
    </message>
    <message>
      <source>200 points near y = 10 + 10x</source>
      <translation>y = 10 + 10x 附近的 200 个点</translation>
    </message>
    <message>
      <source>House prices</source>
      <translation>房价</translation>
    </message>
    <message>
      <source>2,930 sales in Ames, Iowa</source>
      <translation>埃姆斯市的 2,930 笔成交</translation>
    </message>
    <message>
      <source>There is no column “{name}”. The columns are: {names}.</source>
      <translation>没有名为“{name}”的列。现有的列：{names}。</translation>
    </message>
    <message>
      <source>In “{column}”, spellings such as “{example}” and “{label}” are one category.</source>
      <translation>“{column}”中，“{example}”和“{label}”等不同写法视为同一类别。</translation>
    </message>
    <message>
      <source>“{column}” cannot be read as dates: “{example}” is not a date. Write it like 2024-03-05.</source>
      <translation>“{column}”无法按日期读取：“{example}”不是日期。请写成 2024-03-05 的形式。</translation>
    </message>
    <message>
      <source>The dates in “{column}” have no year, so all are put in {year}.</source>
      <translation>“{column}”中的日期没有年份，因此一律按 {year} 年处理。</translation>
    </message>
    <message>
      <source>In “{column}”, dates such as {example} are read year first.</source>
      <translation>“{column}”中 {example} 这样的日期按“年在前”的顺序读取。</translation>
    </message>
    <message>
      <source>In “{column}”, “{example}” is read as a number. If it is a year and month, set the type to date.</source>
      <translation>“{column}”中的“{example}”按数字读取。如果它表示年月，请把类型设为日期。</translation>
    </message>
    <message>
      <source>In “{column}”, “{example}” is read as a year and month.</source>
      <translation>“{column}”中的“{example}”按年月读取。</translation>
    </message>
    <message>
      <source>The numbers in “{column}” are read as a spreadsheet's date codes.</source>
      <translation>“{column}”中的数字按电子表格的日期序号读取。</translation>
    </message>
    <message>
      <source>The dates in “{column}” are counted in days since 1970-01-01.</source>
      <translation>“{column}”中的日期按自 1970-01-01 起的天数计算。</translation>
    </message>
    <message>
      <source>In “{column}”, dates such as {example} are read {order}, as is usual in files written this way: the dates themselves do not settle it. If that is wrong, set the date order.</source>
      <translation>“{column}”中 {example} 这样的日期按“{order}”的顺序读取：仅凭日期本身无法判断，而这类文件通常如此。如有误，请设置日期顺序。</translation>
    </message>
    <message>
      <source>day first</source>
      <translation>日在前</translation>
    </message>
    <message>
      <source>month first</source>
      <translation>月在前</translation>
    </message>
    <message>
      <source>“{column}” mixes magnitudes, so cells such as “{example}” are multiplied by {factor}.</source>
      <translation>“{column}”混用了不同的数量级，因此“{example}”这样的单元格已乘以 {factor}。</translation>
    </message>
    <message>
      <source>In “{column}”, cells without a unit, such as “{example}”, are taken to be in {unit}.</source>
      <translation>“{column}”中没有单位的单元格（如“{example}”）按{unit}计。</translation>
    </message>
    <message>
      <source>In “{column}”, cells without a magnitude, such as “{example}”, are read as written.</source>
      <translation>“{column}”中不带数量级的单元格（如“{example}”）按原样读取。</translation>
    </message>
    <message>
      <source>“{column}” mixes decimal points and decimal commas.</source>
      <translation>“{column}”混用了小数点和小数逗号。</translation>
    </message>
    <message>
      <source>since money rarely has three decimals</source>
      <translation>因为金额很少有三位小数</translation>
    </message>
    <message>
      <source>since the rest of the file suggests “{mark}” as the decimal mark</source>
      <translation>因为文件的其余部分表明小数符号是“{mark}”</translation>
    </message>
    <message>
      <source>as is usual in files of this kind</source>
      <translation>这类文件通常如此</translation>
    </message>
    <message>
      <source>In “{column}”, “{example}” is read as {value}, {reason}. If that is wrong, set the decimal mark.</source>
      <translation>“{column}”中的“{example}”读作 {value}，{reason}。如有误，请设置小数符号。</translation>
    </message>
    <message>
      <source>The times in “{column}” are read as plain numbers: “{example}” is {value} {unit}.</source>
      <translation>“{column}”中的时间按普通数字读取：“{example}”即 {value} {unit}。</translation>
    </message>
    <message>
      <source>The times in “{column}” pass midnight, and begin again from 0. If they are one series, add their dates, or write 0:30 as 24:30.</source>
      <translation>“{column}”中的时间跨过了午夜，又从 0 开始计。如果它们是同一个序列，请加上日期，或把 0:30 写成 24:30。</translation>
    </message>
    <message>
      <source>“{text}” does not occur in “{column}”, which has: {labels}.</source>
      <translation>“{column}”中没有“{text}”，只有：{labels}。</translation>
    </message>
    <message>
      <source>“{text}” could be day first or month first. Write it like 2024-03-05.</source>
      <translation>“{text}”分不清是日在前还是月在前。请写成 2024-03-05 的形式。</translation>
    </message>
    <message>
      <source>“{text}” is not a date. Write it like 2024-03-05.</source>
      <translation>“{text}”不是日期。请写成 2024-03-05 的形式。</translation>
    </message>
    <message>
      <source>“{text}” could be read in two ways. Write it without a comma.</source>
      <translation>“{text}”有两种读法，请不要带逗号。</translation>
    </message>
    <message>
      <source>“{text}” is not in the unit of “{column}”.</source>
      <translation>“{text}”的单位与“{column}”不一致。</translation>
    </message>
    <message>
      <source>There is no run to animate yet.</source>
      <translation>还没有可制作动画的运行记录。</translation>
    </message>
    <message>
      <source>At most {most} cells can be copied at once. Select fewer.</source>
      <translation>一次最多复制 {most} 个单元格。请少选一些。</translation>
    </message>
    <message>
      <source>{name} (categories: {count})</source>
      <translation>{name}（{count} 个类别）</translation>
    </message>
    <message>
      <source>A script called “{name}” would hide a module that it needs. Choose another name.</source>
      <translation>脚本名“{name}”与它要导入的模块重名。请换一个文件名。</translation>
    </message>
    <message>
      <source>The run went on from there.</source>
      <translation>这次运行此后还在继续。</translation>
    </message>
    <message>
      <source>Step number</source>
      <translation>迭代序号</translation>
    </message>
    <message>
      <source>Predicted {target}</source>
      <translation>{target} 的预测值</translation>
    </message>
    <message>
      <source>Predicted by</source>
      <translation>预测来源</translation>
    </message>
    <message>
      <source>yes</source>
      <translation>是</translation>
    </message>
    <message>
      <source>no</source>
      <translation>否</translation>
    </message>
    <message>
      <source>Chinese names need XeLaTeX and {line}.</source>
      <translation>中文名称需要用 XeLaTeX 编译，并加上 {line}。</translation>
    </message>
    <message>
      <source>These letters need XeLaTeX and a font that has them: {letters}.</source>
      <translation>这些字符需要用 XeLaTeX 编译，并选用含有它们的字体：{letters}。</translation>
    </message>
    <message>
      <source>Exponential</source>
      <translation>指数函数</translation>
    </message>
    <message>
      <source>Power</source>
      <translation>幂函数</translation>
    </message>
    <message>
      <source>Logistic curve</source>
      <translation>逻辑斯谛曲线</translation>
    </message>
    <message>
      <source>Sine</source>
      <translation>正弦函数</translation>
    </message>
    <message>
      <source>An exponent of several parts needs brackets.</source>
      <translation>指数含有多项时需要加括号。</translation>
    </message>
    <message>
      <source>A sign such as * is missing here.</source>
      <translation>这里缺少 * 之类的运算符。</translation>
    </message>
    <message>
      <source>See character {place}: {marked}</source>
      <translation>见第 {place} 个字符：{marked}</translation>
    </message>
    <message>
      <source>Did you mean {correction} ?</source>
      <translation>你是想写 {correction} 吗？</translation>
    </message>
    <message>
      <source>{problem} {advice}</source>
      <translation>{problem}{advice}</translation>
    </message>
    <message>
      <source>Columns: {columns}. Parameters: {parameters}.</source>
      <translation>列：{columns}。参数：{parameters}。</translation>
    </message>
    <message>
      <source>A formula may have {most} characters at most.</source>
      <translation>公式最多只能有 {most} 个字符。</translation>
    </message>
    <message>
      <source>A formula needs 1 to {most} parameters, such as a and b.</source>
      <translation>公式需要 1 到 {most} 个参数，例如 a 和 b。</translation>
    </message>
    <message>
      <source>The formula uses no column. The columns are: {names}.</source>
      <translation>公式没有用到任何一列。现有的列：{names}。</translation>
    </message>
    <message>
      <source>Only y or the target, “{target}”, may stand left of “=”.</source>
      <translation>“=”左边只能是 y 或目标变量“{target}”。</translation>
    </message>
    <message>
      <source>The formula is nested too deeply.</source>
      <translation>公式嵌套得太深。</translation>
    </message>
    <message>
      <source>This bracket is never closed.</source>
      <translation>这个括号没有闭合。</translation>
    </message>
    <message>
      <source>“{name}” is not a function. Write * to multiply, or use one of: {functions}.</source>
      <translation>“{name}”不是函数。相乘请写 *，可用的函数有：{functions}。</translation>
    </message>
    <message>
      <source>“{name}” needs brackets around its argument.</source>
      <translation>函数“{name}”的自变量要放在括号里。</translation>
    </message>
    <message>
      <source>“{name}” is the target, so it cannot predict itself.</source>
      <translation>“{name}”是目标变量，不能用来预测它自己。</translation>
    </message>
    <message>
      <source>There is no column “{name}”.</source>
      <translation>没有名为“{name}”的列。</translation>
    </message>
    <message>
      <source>The formula ends too soon.</source>
      <translation>公式还没写完。</translation>
    </message>
    <message>
      <source>“{sign}” does not belong here.</source>
      <translation>“{sign}”不该出现在这里。</translation>
    </message>
    <message>
      <source>The name “{name}” needs `backticks`.</source>
      <translation>名称“{name}”需要加 `反引号`。</translation>
    </message>
    <message>
      <source>“{name}” has two meanings. For the inverse, write arc{function}.</source>
      <translation>“{name}”有两种含义。反函数请写 arc{function}。</translation>
    </message>
    <message>
      <source>“{name}” would be one parameter. If that is meant, write {renamed}.</source>
      <translation>“{name}”会被当作一个参数。如果本意如此，请写成 {renamed}。</translation>
    </message>
    <message>
      <source>So far from 0, the fit needs numbers that a computer cannot hold: {names}. Did you mean {correction} ?</source>
      <translation>数据离 0 太远，这些参数会超出计算机能表示的范围：{names}。你是想写 {correction} 吗？</translation>
    </message>
    <message>
      <source>Least squares by hand</source>
      <translation>动手做最小二乘</translation>
    </message>
    <message>
      <source>Choosing a learning rate</source>
      <translation>如何选择学习率</translation>
    </message>
    <message>
      <source>Why scale the features</source>
      <translation>为什么要做特征缩放</translation>
    </message>
    <message>
      <source>Batch, stochastic and mini-batch</source>
      <translation>批量、随机与小批量</translation>
    </message>
    <message>
      <source>Exact, gradient and heuristic</source>
      <translation>精确法、梯度法与启发式</translation>
    </message>
    <message>
      <source>More features than rows</source>
      <translation>特征比样本还多</translation>
    </message>
    <message>
      <source>When descent is cheaper</source>
      <translation>梯度下降何时更省计算</translation>
    </message>
    <message>
      <source>Over-fitting</source>
      <translation>过拟合</translation>
    </message>
    <message>
      <source>An outlier and a robust loss</source>
      <translation>离群点与稳健损失</translation>
    </message>
    <message>
      <source>Stuck in a local minimum</source>
      <translation>陷入局部极小</translation>
    </message>
    <message>
      <source>“{name}” has changed since it was opened here, perhaps in another window.</source>
      <translation>“{name}”在这里打开之后已被修改，可能是在另一个窗口中。</translation>
    </message>
    <message>
      <source>“{name}” was saved by a newer Fitscope. Update Fitscope to open it.</source>
      <translation>“{name}”是用更新版本的 Fitscope 保存的，请升级 Fitscope 后再打开。</translation>
    </message>
    <message>
      <source>“{name}” is damaged, or is not a lesson file ({detail}).</source>
      <translation>“{name}”已损坏，或者不是课程文件（{detail}）。</translation>
    </message>
    <message>
      <source>“{name}” is not saved, because it could not be opened again ({detail}).</source>
      <translation>“{name}”未保存，因为保存后将无法再打开（{detail}）。</translation>
    </message>
    <message>
      <source>unreadable</source>
      <translation>无法读取</translation>
    </message>
    <message>
      <source>No lesson files were found. Their names end in {suffix}.</source>
      <translation>没有找到课程文件。课程文件的名称以 {suffix} 结尾。</translation>
    </message>
    <message>
      <source>No solver is chosen.</source>
      <translation>没有选择求解器。</translation>
    </message>
    <message>
      <source>It was stopped after {seconds} seconds.</source>
      <translation>运行 {seconds} 秒后被中止。</translation>
    </message>
    <message>
      <source>By hand</source>
      <translation>手动拟合</translation>
    </message>
    <message>
      <source>It was drawn for “{target}” against “{feature}”.</source>
      <translation>这条直线是以“{feature}”为横轴、“{target}”为纵轴画的。</translation>
    </message>
    <message>
      <source>On these rows, no parameter of the formula has any effect.</source>
      <translation>对于这些样本，公式中的参数都不起作用。</translation>
    </message>
    <message>
      <source>The data hold numbers too large to square: change their unit.</source>
      <translation>数据中有些数太大，无法求平方：请换一个单位。</translation>
    </message>
    <message>
      <source>Rows left out because “{name}” has no value: {count}.</source>
      <translation>有 {count} 行因“{name}”缺失而未使用。</translation>
    </message>
    <message>
      <source>Rows left out because “{name}” cannot be read: {count}, such as “{text}” in row {row}.</source>
      <translation>有 {count} 行因“{name}”无法识别而未使用，例如第 {row} 行的“{text}”。</translation>
    </message>
    <message>
      <source>Linear</source>
      <translation>线性</translation>
    </message>
    <message>
      <source>Polynomial</source>
      <translation>多项式</translation>
    </message>
    <message>
      <source>Hyperbola a + b/x</source>
      <translation>双曲线 a + b/x</translation>
    </message>
    <message>
      <source>Typed formula</source>
      <translation>自定义公式</translation>
    </message>
    <message>
      <source>The degree must be from 1 to {highest}.</source>
      <translation>次数必须在 1 到 {highest} 之间。</translation>
    </message>
    <message>
      <source>The hold-out share must be from 0 to {largest}.</source>
      <translation>测试集比例必须在 0 到 {largest} 之间。</translation>
    </message>
    <message>
      <source>The scale of the loss must be a positive number.</source>
      <translation>损失的尺度必须是正数。</translation>
    </message>
    <message>
      <source>The lower bound of {name} must be below its upper bound.</source>
      <translation>{name} 的下界必须小于上界。</translation>
    </message>
    <message>
      <source>shift for {name}</source>
      <translation>{name} 的偏移量</translation>
    </message>
    <message>
      <source>slope of {name}</source>
      <translation>{name} 的斜率</translation>
    </message>
    <message>
      <source>coefficient of {name}</source>
      <translation>{name} 的系数</translation>
    </message>
    <message>
      <source>“{name}” is constant, so it is left out.</source>
      <translation>“{name}”是常数，因此未使用。</translation>
    </message>
    <message>
      <source>“{name}” takes only two values, so its powers are left out.</source>
      <translation>“{name}”只有两种取值，因此不使用它的高次项。</translation>
    </message>
    <message>
      <source>Every chosen feature is constant, so there is nothing to fit.</source>
      <translation>所选的特征全是常数，无从拟合。</translation>
    </message>
    <message>
      <source>{count} coefficients on {rows} rows is too much: the limits are {most} coefficients and {cells} rows × coefficients.</source>
      <translation>{rows} 个样本、{count} 个系数，规模太大：系数最多 {most} 个，样本数 × 系数个数不能超过 {cells}。</translation>
    </message>
    <message>
      <source>The values of “{name}” are too large or too small: change their unit.</source>
      <translation>“{name}”的数值太大或太小：请换一个单位。</translation>
    </message>
    <message>
      <source>“{name}” holds more than {most} different texts, too many for categories.</source>
      <translation>“{name}”的不同文本超过 {most} 种，太多了，不能作为类别。</translation>
    </message>
    <message>
      <source>The baseline of “{name}” is “{label}”.</source>
      <translation>“{name}”的基准类别是“{label}”。</translation>
    </message>
    <message>
      <source>Squared</source>
      <translation>平方损失</translation>
    </message>
    <message>
      <source>Loss J = MSE / 2</source>
      <translation>损失 J = MSE / 2</translation>
    </message>
    <message>
      <source>Absolute</source>
      <translation>绝对值损失</translation>
    </message>
    <message>
      <source>Mean absolute error</source>
      <translation>平均绝对误差</translation>
    </message>
    <message>
      <source>Huber</source>
      <translation>Huber 损失</translation>
    </message>
    <message>
      <source>Huber loss</source>
      <translation>Huber 损失</translation>
    </message>
    <message>
      <source>Cauchy</source>
      <translation>柯西损失</translation>
    </message>
    <message>
      <source>Cauchy loss</source>
      <translation>柯西损失</translation>
    </message>
    <message>
      <source>intercept</source>
      <translation>截距</translation>
    </message>
    <message>
      <source>parameter {name}</source>
      <translation>参数 {name}</translation>
    </message>
    <message>
      <source>A fit needs two rows or more; usable rows: {count}. {why}</source>
      <translation>拟合至少需要两行数据，而可用的只有 {count} 行。{why}</translation>
    </message>
    <message>
      <source>The formula has no parameter “{name}”.</source>
      <translation>公式中没有参数“{name}”。</translation>
    </message>
    <message>
      <source>With these starting values the formula has no finite value at row {rows}. Try others.</source>
      <translation>用这些初始值，公式在第 {rows} 行得不到有限的值。请换一组试试。</translation>
    </message>
    <message>
      <source>With {size} coefficients and {rows} rows, other coefficients fit equally well.</source>
      <translation>有 {size} 个系数却只有 {rows} 个样本，因此解不唯一：其他系数也能拟合得同样好。</translation>
    </message>
    <message>
      <source>These columns are collinear, so other coefficients fit equally well: {names}.</source>
      <translation>这些列存在多重共线性，因此其他系数也能拟合得同样好：{names}。</translation>
    </message>
    <message>
      <source>These parameters cannot be told apart, so other values fit equally well: {names}.</source>
      <translation>这些参数无法区分，因此取其他值也能拟合得同样好：{names}。</translation>
    </message>
    <message>
      <source>The seed must be a whole number from 0 to {largest}.</source>
      <translation>随机种子必须是 0 到 {largest} 之间的整数。</translation>
    </message>
    <message>
      <source>An experiment may have {most} runs at most.</source>
      <translation>一个实验最多只能有 {most} 次运行。</translation>
    </message>
    <message>
      <source>The start takes these names: {names}.</source>
      <translation>可以指定初始值的系数有：{names}。</translation>
    </message>
    <message>
      <source>{solver} ({settings})</source>
      <translation>{solver}（{settings}）</translation>
    </message>
    <message>
      <source>seed {seed}</source>
      <translation>随机种子 {seed}</translation>
    </message>
    <message>
      <source>earlier data</source>
      <translation>修改前的数据</translation>
    </message>
    <message>
      <source>defaults</source>
      <translation>默认设置</translation>
    </message>
    <message>
      <source>degree {degree}</source>
      <translation>{degree} 次</translation>
    </message>
    <message>
      <source>another start</source>
      <translation>初始值不同</translation>
    </message>
    <message>
      <source>other bounds</source>
      <translation>上下界不同</translation>
    </message>
    <message>
      <source>with {features}</source>
      <translation>含 {features}</translation>
    </message>
    <message>
      <source>without {features}</source>
      <translation>不含 {features}</translation>
    </message>
    <message>
      <source>with an intercept</source>
      <translation>含截距</translation>
    </message>
    <message>
      <source>no intercept</source>
      <translation>无截距</translation>
    </message>
    <message>
      <source>{percent}% held out</source>
      <translation>测试集比例 {percent}%</translation>
    </message>
    <message>
      <source>no test rows</source>
      <translation>无测试集</translation>
    </message>
    <message>
      <source>{steps} a second</source>
      <translation>每秒 {steps} 步</translation>
    </message>
    <message>
      <source>Speeding up</source>
      <translation>逐渐加快</translation>
    </message>
    <message>
      <source>Full speed</source>
      <translation>全速</translation>
    </message>
    <message>
      <source>Use a guessed start</source>
      <translation>改用自动初始值</translation>
    </message>
    <message>
      <source>The loss is no longer a finite number.</source>
      <translation>损失已不再是有限值。</translation>
    </message>
    <message>
      <source>The loss passed a million times its start.</source>
      <translation>损失超过了初始值的一百万倍。</translation>
    </message>
    <message>
      <source>The steps ran out.</source>
      <translation>已达到最大迭代次数。</translation>
    </message>
    <message>
      <source>Rows left out because the model has no value there: {count} (row {rows}).</source>
      <translation>有 {count} 行因模型在该处没有定义而未使用（第 {rows} 行）。</translation>
    </message>
    <message>
      <source>Test rows left out because no fitted row has their “{name}”: {count}.</source>
      <translation>测试集中有 {count} 行未使用，因为其“{name}”的取值未在训练集中出现过。</translation>
    </message>
    <message>
      <source>No row is held out: raise the share, or try another seed.</source>
      <translation>测试集为空：请提高测试集比例，或换一个随机种子。</translation>
    </message>
    <message>
      <source>Choose at least one feature to predict from.</source>
      <translation>请至少选择一个用来预测的特征。</translation>
    </message>
    <message>
      <source>“{name}” holds text, and numbers are needed here.</source>
      <translation>“{name}”是文本，而这里需要数字。</translation>
    </message>
    <message>
      <source>It stopped short of the least loss.</source>
      <translation>尚未达到最小损失就停止了。</translation>
    </message>
    <message>
      <source>No exact optimum is known here. This is the best found: a wide search met no better fit.</source>
      <translation>此问题的精确最优解未知。这是已知最优的结果：大范围搜索未发现更好的拟合。</translation>
    </message>
    <message>
      <source>This minimum is local: its loss is {loss}, and another fit has {least}.</source>
      <translation>这是局部极小：损失为 {loss}，而另一个拟合的损失为 {least}。</translation>
    </message>
    <message>
      <source>{name} = {value}</source>
      <translation>{name} = {value}</translation>
    </message>
    <message>
      <source>These values fit just as well: {values}.</source>
      <translation>这组取值拟合得同样好：{values}。</translation>
    </message>
    <message>
      <source>This fit is no better than the mean of “{name}”.</source>
      <translation>这个拟合并不比直接用“{name}”的均值来预测更好。</translation>
    </message>
    <message>
      <source>The run stops after this many steps.</source>
      <translation>迭代达到这个次数就停止。</translation>
    </message>
    <message>
      <source>Step limit</source>
      <translation>最大迭代次数</translation>
    </message>
    <message>
      <source>Use the automatic rate</source>
      <translation>改用自动学习率</translation>
    </message>
    <message>
      <source>The rate {rate} is above {stable}, the largest stable one here.</source>
      <translation>学习率 {rate} 超过了此问题能保持稳定的最大学习率 {stable}。</translation>
    </message>
    <message>
      <source>The rate {rate} is too high.</source>
      <translation>学习率 {rate} 太大。</translation>
    </message>
    <message>
      <source>The rate {rate} is too high: up to {stable}, no step can overshoot.</source>
      <translation>学习率 {rate} 太大：不超过 {stable} 时，每一步都不会冲过头。</translation>
    </message>
    <message>
      <source>The rate {rate} is too low.</source>
      <translation>学习率 {rate} 太小。</translation>
    </message>
    <message>
      <source>The rate {rate} is too low: about {left} more steps are needed.</source>
      <translation>学习率 {rate} 太小：大约还需要迭代 {left} 次。</translation>
    </message>
    <message>
      <source>The rate decayed to {rate} before the minimum was reached.</source>
      <translation>尚未到达极小点，学习率就已衰减到 {rate}。</translation>
    </message>
    <message>
      <source>The features differ in scale, so the loss curves {condition} times more sharply one way than another.</source>
      <translation>各特征的尺度相差悬殊，损失在一个方向上的曲率是另一个方向的 {condition} 倍。</translation>
    </message>
    <message>
      <source>Scale the features</source>
      <translation>特征缩放</translation>
    </message>
    <message>
      <source>The loss can never fall below {threshold}: the least possible is {least}.</source>
      <translation>损失不可能降到 {threshold} 以下：其最小值为 {least}。</translation>
    </message>
    <message>
      <source>Stop at {loss}</source>
      <translation>降到 {loss} 就停止</translation>
    </message>
    <message>
      <source>At a constant rate, the noise of single batches keeps the loss near {loss}.</source>
      <translation>学习率不变时，各批样本带来的噪声使损失在 {loss} 附近波动。</translation>
    </message>
    <message>
      <source>Let the rate decay</source>
      <translation>让学习率衰减</translation>
    </message>
    <message>
      <source>Use {rate}</source>
      <translation>改用 {rate}</translation>
    </message>
    <message>
      <source>Scaling is on, so θ weighs the scaled features.</source>
      <translation>已开启特征缩放，因此 θ 是缩放后特征的系数。</translation>
    </message>
    <message>
      <source>The valley is too narrow for small batches, so θ lies along axes that make it round.</source>
      <translation>损失的山谷过于狭长，不适合小批量更新，因此 θ 改用变换后的坐标，使等高线接近圆形。</translation>
    </message>
    <message>
      <source>{name} (scaled)</source>
      <translation>{name}（缩放后）</translation>
    </message>
    <message>
      <source>The start needs a number for each of: {names}.</source>
      <translation>请为以下各项分别指定初始值：{names}。</translation>
    </message>
    <message>
      <source>Batch descent</source>
      <translation>批量梯度下降</translation>
    </message>
    <message>
      <source>Reads every row, finds the gradient of J = Σ residual² / 2m, and steps against it: θ ← θ − rate × X'(Xθ − y) / m. If your own code minimises the MSE, which is 2J, halve our rate; for the half-sum of squares divide it by m, and for the plain sum by 2m.</source>
      <translation>读取全部样本，求出 J = Σ 残差² / 2m 的梯度，再沿负梯度方向走一步：θ ← θ − 学习率 × X'(Xθ − y) / m。如果你自己的代码最小化的是 MSE（即 2J），请把这里的学习率减半；若是残差平方和的一半，则除以 m；若是残差平方和，则除以 2m。</translation>
    </message>
    <message>
      <source>Simple and steady, and it works for any smooth loss. For a linear model under squared loss there is just one minimum to find.</source>
      <translation>简单、平稳，适用于任何光滑的损失函数。线性模型在平方损失下只有一个极小点。</translation>
    </message>
    <message>
      <source>A rate too high diverges, and one too low crawls. Features of unlike scale make it very slow.</source>
      <translation>学习率太大会发散，太小则收敛缓慢。特征尺度悬殊时收敛非常慢。</translation>
    </message>
    <message>
      <source>Mini-batch descent</source>
      <translation>小批量梯度下降</translation>
    </message>
    <message>
      <source>Shuffles the rows, and takes each step from the gradient of the next small batch of them.</source>
      <translation>把样本随机打乱，每一步依次取一小批样本计算梯度。</translation>
    </message>
    <message>
      <source>Far cheaper steps than batch descent, and far less noise than single rows. Neural networks use it.</source>
      <translation>每一步的计算量远小于批量梯度下降，噪声又远小于随机梯度下降。神经网络常用它来训练。</translation>
    </message>
    <message>
      <source>Some noise remains, so the rate must decay. The batch size is one more thing to choose.</source>
      <translation>仍有一些噪声，所以学习率必须衰减。此外还需要选择批量大小。</translation>
    </message>
    <message>
      <source>Stochastic descent</source>
      <translation>随机梯度下降</translation>
    </message>
    <message>
      <source>Shuffles the rows, and steps after each single one: θ ← θ − rate × (xθ − y) x. One pass is an epoch.</source>
      <translation>把样本随机打乱，每读一个样本就更新一次：θ ← θ − 学习率 × (xθ − y) x。遍历一次全部样本称为一轮。</translation>
    </message>
    <message>
      <source>On large data it comes close to the minimum before batch descent has finished its first step.</source>
      <translation>数据量大时，批量梯度下降还没走完第一步，它就已经接近极小点了。</translation>
    </message>
    <message>
      <source>Every row pulls its own way, so the loss jitters, and settles only if the rate decays.</source>
      <translation>各样本的梯度方向不一，所以损失会振荡，只有让学习率衰减才能稳定下来。</translation>
    </message>
    <message>
      <source>Each step tries a tenth more than the last, and halves it until the loss falls by enough.</source>
      <translation>每步先把上一步的学习率增大一成，再不断减半，直到损失下降得足够多。</translation>
    </message>
    <message>
      <source>The automatic rate is tuned again as the run goes.</source>
      <translation>自动学习率会在运行中重新调整。</translation>
    </message>
    <message>
      <source>Rate</source>
      <translation>学习率</translation>
    </message>
    <message>
      <source>k is the rate decay, and t counts the steps after step {number}.</source>
      <translation>k 是学习率衰减，t 是第 {number} 步之后的步数。</translation>
    </message>
    <message>
      <source>Plain</source>
      <translation>标准</translation>
    </message>
    <message>
      <source>Momentum</source>
      <translation>动量法</translation>
    </message>
    <message>
      <source>Velocity</source>
      <translation>速度</translation>
    </message>
    <message>
      <source>AdaGrad</source>
      <translation>AdaGrad</translation>
    </message>
    <message>
      <source>Sum of squares</source>
      <translation>梯度平方和</translation>
    </message>
    <message>
      <source>RMSProp</source>
      <translation>RMSProp</translation>
    </message>
    <message>
      <source>Adam</source>
      <translation>Adam</translation>
    </message>
    <message>
      <source>Mean gradient</source>
      <translation>梯度一阶矩</translation>
    </message>
    <message>
      <source>Direction</source>
      <translation>方向</translation>
    </message>
    <message>
      <source>Mean square</source>
      <translation>梯度二阶矩</translation>
    </message>
    <message>
      <source>Learning rate</source>
      <translation>学习率</translation>
    </message>
    <message>
      <source>Each step moves the coefficients by this number times the gradient of J = Σ residual² / 2m.</source>
      <translation>每一步，系数的改变量等于学习率乘以 J = Σ 残差² / 2m 的负梯度。</translation>
    </message>
    <message>
      <source>rate</source>
      <translation>学习率</translation>
    </message>
    <message>
      <source>Descend on features with mean 0 and deviation 1. Results are still in the data's units.</source>
      <translation>先把特征标准化为均值 0、标准差 1，再做梯度下降。结果仍按数据的原始单位给出。</translation>
    </message>
    <message>
      <source>scaling</source>
      <translation>特征缩放</translation>
    </message>
    <message>
      <source>Update rule</source>
      <translation>更新规则</translation>
    </message>
    <message>
      <source>How the gradient becomes a step.</source>
      <translation>如何由梯度算出每一步的更新量。</translation>
    </message>
    <message>
      <source>Momentum β</source>
      <translation>动量因子 β</translation>
    </message>
    <message>
      <source>The share of the earlier direction that each step keeps.</source>
      <translation>每一步保留先前更新方向的比例。</translation>
    </message>
    <message>
      <source>β</source>
      <translation>β</translation>
    </message>
    <message>
      <source>Memory ρ</source>
      <translation>衰减率 ρ</translation>
    </message>
    <message>
      <source>The share of the earlier squared gradients that is kept: usually 0.9, and 0.999 for Adam.</source>
      <translation>历史梯度平方的保留比例：通常取 0.9，Adam 取 0.999。</translation>
    </message>
    <message>
      <source>Rate decay</source>
      <translation>学习率衰减</translation>
    </message>
    <message>
      <source>After t steps the rate is divided by 1 + decay × t. A typed rate stays constant unless this is set.</source>
      <translation>迭代 t 次后，学习率除以（1 + 此值 × t）。不设置此项时，手动输入的学习率保持不变。</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>初始值</translation>
    </message>
    <message>
      <source>Where descent begins. For a formula, “Zero start” means its starting values.</source>
      <translation>梯度下降从哪里开始。对于公式模型，“零初始化”指使用公式的初始值。</translation>
    </message>
    <message>
      <source>Zero start</source>
      <translation>零初始化</translation>
    </message>
    <message>
      <source>Random start</source>
      <translation>随机初始化</translation>
    </message>
    <message>
      <source>Typed start</source>
      <translation>指定初始值</translation>
    </message>
    <message>
      <source>Start at</source>
      <translation>初始系数</translation>
    </message>
    <message>
      <source>The coefficients in the data's units, intercept first. Or click the loss landscape.</source>
      <translation>按数据的原始单位填写系数，截距在前。也可以在损失函数图上单击选取。</translation>
    </message>
    <message>
      <source>Zero</source>
      <translation>全为 0</translation>
    </message>
    <message>
      <source>Stop at loss</source>
      <translation>损失阈值</translation>
    </message>
    <message>
      <source>Stop once the loss J falls below this. Noisy data cannot go below their least loss.</source>
      <translation>损失 J 低于此值就停止。数据有噪声时，损失最多只能降到它的最小值，而不是 0。</translation>
    </message>
    <message>
      <source>Stop at change</source>
      <translation>变化量阈值</translation>
    </message>
    <message>
      <source>Stop once no coefficient changes by this much in a step. 0 turns this rule off.</source>
      <translation>一次迭代中所有系数的变化量都小于此值就停止。填 0 则不使用此条件。</translation>
    </message>
    <message>
      <source>Batch size</source>
      <translation>批量大小</translation>
    </message>
    <message>
      <source>The rows read for each step: 32 unless the data are few.</source>
      <translation>每一步读取的样本数：默认为 32，数据很少时更小。</translation>
    </message>
    <message>
      <source>batch</source>
      <translation>批量大小</translation>
    </message>
    <message>
      <source>The gradient shows that too little is left to gain.</source>
      <translation>梯度表明已几乎没有改进的余地。</translation>
    </message>
    <message>
      <source>The loss fell below {threshold}.</source>
      <translation>损失降到了 {threshold} 以下。</translation>
    </message>
    <message>
      <source>No coefficient changed by {epsilon} or more.</source>
      <translation>所有系数的变化量都小于 {epsilon}。</translation>
    </message>
    <message>
      <source>The coefficients stopped changing.</source>
      <translation>系数不再变化。</translation>
    </message>
    <message>
      <source>The loss stopped falling.</source>
      <translation>损失不再下降。</translation>
    </message>
    <message>
      <source>Gradient</source>
      <translation>梯度</translation>
    </message>
    <message>
      <source>Update</source>
      <translation>更新</translation>
    </message>
    <message>
      <source>in the data's units</source>
      <translation>换算成原始单位为</translation>
    </message>
    <message>
      <source>Rows in this step: {rows}.</source>
      <translation>这一步用到的样本（行号）：{rows}。</translation>
    </message>
    <message>
      <source>gradient (uphill)</source>
      <translation>梯度（上升方向）</translation>
    </message>
    <message>
      <source>step taken</source>
      <translation>本步更新量</translation>
    </message>
    <message>
      <source>θ before the step</source>
      <translation>更新前的 θ</translation>
    </message>
    <message>
      <source>gradient over all rows</source>
      <translation>全部样本的梯度</translation>
    </message>
    <message>
      <source>Least squares</source>
      <translation>最小二乘法</translation>
    </message>
    <message>
      <source>Finds the one fit whose residuals have the least sum of squares. For a line, the slope is how x and y vary together, divided by how x varies alone, and the line passes through the two means.</source>
      <translation>求使残差平方和最小的系数。对于一元线性回归，斜率等于 x 与 y 的协方差除以 x 的方差，回归直线经过样本均值点。</translation>
    </message>
    <message>
      <source>Exact in one step, with nothing to tune. It stays accurate when columns are nearly collinear.</source>
      <translation>一步得到精确解，无需调参。各列接近共线时依然准确。</translation>
    </message>
    <message>
      <source>Only for squared loss and models that are linear in their coefficients. Outliers pull it hard.</source>
      <translation>只适用于平方损失，且模型须关于系数是线性的。受离群点的影响很大。</translation>
    </message>
    <message>
      <source>A formula that is not linear in its parameters has no closed-form solution: use another solver.</source>
      <translation>公式关于参数是非线性的，没有解析解：请改用其他求解器。</translation>
    </message>
    <message>
      <source>Only the squared loss has a closed-form solution: use an iterative solver.</source>
      <translation>只有平方损失才有解析解：请使用迭代求解器。</translation>
    </message>
    <message>
      <source>Solved exactly.</source>
      <translation>已精确求解。</translation>
    </message>
    <message>
      <source>Normal equation</source>
      <translation>正规方程</translation>
    </message>
    <message>
      <source>At the minimum the gradient is zero, which gives the linear system X'X θ = X'y. Where columns are collinear or outnumber the rows, the pseudo-inverse picks the solution nearest zero.</source>
      <translation>极小点处梯度为零，由此得到线性方程组 X'X θ = X'y。各列共线或列数多于行数时，用伪逆求出范数最小的解。</translation>
    </message>
    <message>
      <source>Exact in one step, with no learning rate and no need to scale the features.</source>
      <translation>一步得到精确解，不需要学习率，也不必缩放特征。</translation>
    </message>
    <message>
      <source>Its cost grows with the cube of the number of features. Only for squared loss and linear models.</source>
      <translation>计算量随特征数的三次方增长。只适用于平方损失和线性模型。</translation>
    </message>
    <message>
      <source>X'X has no inverse, so its pseudo-inverse picks one of the equally good fits.</source>
      <translation>X'X 不可逆，因此用伪逆从同样好的解中选出一个。</translation>
    </message>
    <message>
      <source>Means</source>
      <translation>均值</translation>
    </message>
    <message>
      <source>Slope</source>
      <translation>斜率</translation>
    </message>
    <message>
      <source>Equations</source>
      <translation>正规方程</translation>
    </message>
    <message>
      <source>Solution</source>
      <translation>解</translation>
    </message>
    <message>
      <source>The columns of X are: {names}.</source>
      <translation>X 的各列依次是：{names}。</translation>
    </message>
    <message>
      <source>First damping λ</source>
      <translation>初始阻尼 λ</translation>
    </message>
    <message>
      <source>Large damping takes short steps down the gradient; small damping takes Gauss-Newton steps.</source>
      <translation>阻尼大时，沿负梯度方向走小步；阻尼小时，接近高斯-牛顿法。</translation>
    </message>
    <message>
      <source>Levenberg-Marquardt</source>
      <translation>Levenberg-Marquardt</translation>
    </message>
    <message>
      <source>Treats the model as a straight line near the present point, and solves that least-squares problem with damping. After a good step it lowers the damping; after a bad one it raises it and tries again.</source>
      <translation>在当前点附近把模型线性化，再求解带阻尼的最小二乘问题。损失下降就减小阻尼，否则增大阻尼重试。</translation>
    </message>
    <message>
      <source>The usual tool for curved formulas: it finds many digits in few steps, whatever their scales.</source>
      <translation>非线性最小二乘的常用方法：无论参数尺度如何，迭代几次就能达到很高的精度。</translation>
    </message>
    <message>
      <source>It finds the minimum nearest its start, which need not be the best one.</source>
      <translation>只能找到初始点附近的局部极小，未必是全局最小。</translation>
    </message>
    <message>
      <source>No step lowers the loss any further.</source>
      <translation>继续迭代已无法降低损失。</translation>
    </message>
    <message>
      <source>Trial steps thrown away, each raising λ: {count}.</source>
      <translation>舍弃了 {count} 次试探，每舍弃一次就增大 λ。</translation>
    </message>
    <message>
      <source>Damped step</source>
      <translation>阻尼步</translation>
    </message>
    <message>
      <source>X holds the predictions' derivatives, D the lengths of its columns, and r the residuals.</source>
      <translation>X 是预测值的导数（雅可比矩阵），D 是其各列的范数，r 是残差。</translation>
    </message>
    <message>
      <source>δ is then bent to follow the valley.</source>
      <translation>随后再修正 δ，使其沿弯曲的谷底前进。</translation>
    </message>
    <message>
      <source>The features are centred first, and δ is turned back into the data's units.</source>
      <translation>计算前先将特征中心化，再把 δ 换算回原始单位。</translation>
    </message>
    <message>
      <source>The robust loss weights the rows, and δ is doubled for as long as that gains.</source>
      <translation>稳健损失会给样本加权；只要损失继续下降，δ 就不断加倍。</translation>
    </message>
    <message>
      <source>Damping λ</source>
      <translation>阻尼 λ</translation>
    </message>
    <message>
      <source>converged</source>
      <translation>已收敛</translation>
    </message>
    <message>
      <source>stalled</source>
      <translation>停滞</translation>
    </message>
    <message>
      <source>step limit</source>
      <translation>迭代达上限</translation>
    </message>
    <message>
      <source>diverged</source>
      <translation>发散</translation>
    </message>
    <message>
      <source>The steps ran out before the loss had settled.</source>
      <translation>损失尚未稳定，就已达到最大迭代次数。</translation>
    </message>
    <message>
      <source>Allow {steps} steps</source>
      <translation>允许迭代 {steps} 次</translation>
    </message>
    <message>
      <source>First temperature</source>
      <translation>初始温度</translation>
    </message>
    <message>
      <source>As a share of the loss at the start. A rise of one temperature is accepted 37% of the time.</source>
      <translation>以初始损失的倍数表示。损失增量等于温度时，接受概率为 37%。</translation>
    </message>
    <message>
      <source>Cooling</source>
      <translation>降温系数</translation>
    </message>
    <message>
      <source>Each step multiplies the temperature by this.</source>
      <translation>每一步把温度乘以这个数。</translation>
    </message>
    <message>
      <source>Trials</source>
      <translation>试探次数</translation>
    </message>
    <message>
      <source>Random moves tried at each temperature.</source>
      <translation>每个温度下随机扰动的次数（马尔可夫链长度）。</translation>
    </message>
    <message>
      <source>Simulated annealing</source>
      <translation>模拟退火</translation>
    </message>
    <message>
      <source>One point walks at random. A move downhill is always taken; one uphill by Δ is taken with chance exp(−Δ / T). The temperature T falls with every step, until only downhill moves remain.</source>
      <translation>对当前解做随机扰动。损失下降时总是接受新解；损失上升 Δ 时以概率 exp(−Δ / T) 接受（Metropolis 准则）。温度 T 逐步降低，最后只接受使损失下降的新解。</translation>
    </message>
    <message>
      <source>Needs no gradient, and while it is hot it can climb out of a local minimum.</source>
      <translation>不需要梯度；温度高时能跳出局部极小。</translation>
    </message>
    <message>
      <source>Cooled too fast, it freezes in the wrong place; cooled slowly, it takes very many trials.</source>
      <translation>降温太快会过早冻结在较差的解上；降温慢则需要大量试探。</translation>
    </message>
    <message>
      <source>It has frozen.</source>
      <translation>已经冻结。</translation>
    </message>
    <message>
      <source>It froze before it reached the minimum.</source>
      <translation>尚未到达极小点就冻结了。</translation>
    </message>
    <message>
      <source>Cool more slowly</source>
      <translation>减慢降温</translation>
    </message>
    <message>
      <source>accepted, downhill</source>
      <translation>接受（损失下降）</translation>
    </message>
    <message>
      <source>accepted, uphill</source>
      <translation>接受（损失上升）</translation>
    </message>
    <message>
      <source>rejected</source>
      <translation>拒绝</translation>
    </message>
    <message>
      <source>T began at the first temperature times the loss at the start.</source>
      <translation>T 的初值等于初始温度乘以起点的损失。</translation>
    </message>
    <message>
      <source>The moves shrink as it cools, so many are accepted even when it is cold.</source>
      <translation>扰动幅度随温度降低而缩小，所以低温时接受率仍然不低。</translation>
    </message>
    <message>
      <source>Trial {number} of {count}</source>
      <translation>第 {number} 次试探，共 {count} 次</translation>
    </message>
    <message>
      <source>Temperature T</source>
      <translation>温度 T</translation>
    </message>
    <message>
      <source>Accepted, %</source>
      <translation>接受率（%）</translation>
    </message>
    <message>
      <source>Trial</source>
      <translation>试探</translation>
    </message>
    <message>
      <source>a random move</source>
      <translation>随机扰动</translation>
    </message>
    <message>
      <source>stopped by a wall</source>
      <translation>碰到边界</translation>
    </message>
    <message>
      <source>Change</source>
      <translation>损失增量</translation>
    </message>
    <message>
      <source>Chance</source>
      <translation>接受概率</translation>
    </message>
    <message>
      <source>drawn</source>
      <translation>随机数</translation>
    </message>
    <message>
      <source>At this temperature: {downhill} accepted downhill, {uphill} accepted uphill, {rejected} rejected.</source>
      <translation>此温度下：损失下降而接受 {downhill} 次，损失上升仍接受 {uphill} 次，拒绝 {rejected} 次。</translation>
    </message>
    <message>
      <source>trail</source>
      <translation>轨迹</translation>
    </message>
    <message>
      <source>this trial</source>
      <translation>本次试探</translation>
    </message>
    <message>
      <source>walker x</source>
      <translation>当前解 x</translation>
    </message>
    <message>
      <source>Searches along axes in which the features are uncorrelated, found from X alone.</source>
      <translation>沿着使特征互不相关的坐标轴搜索，这些轴只由 X 决定。</translation>
    </message>
    <message>
      <source>The best point lies on the edge of the search box, so a better one may lie outside it.</source>
      <translation>目前的最优解位于搜索范围的边界上，范围之外可能还有更好的解。</translation>
    </message>
    <message>
      <source>Search box</source>
      <translation>搜索范围</translation>
    </message>
    <message>
      <source>Widens or narrows the search: 1 is sized from the data's spread, or is a formula's bounds.</source>
      <translation>扩大或缩小搜索范围：1 表示按数据的离散程度确定的范围，或公式的上下界。</translation>
    </message>
    <message>
      <source>Decorrelate the features</source>
      <translation>特征去相关</translation>
    </message>
    <message>
      <source>Search along axes in which the features are uncorrelated, so that the valley is round.</source>
      <translation>沿着使特征互不相关的坐标轴搜索，使损失等高线接近圆形。</translation>
    </message>
    <message>
      <source>Stop after this many steps in which the best loss has barely improved.</source>
      <translation>最优损失连续这么多步几乎没有下降就停止。</translation>
    </message>
    <message>
      <source>Patience</source>
      <translation>最大停滞步数</translation>
    </message>
    <message>
      <source>Start at one side of the search box, so that there is a search to watch. Spread over the whole box, one of the first points is already near the minimum. It has no effect on a typed formula.</source>
      <translation>从搜索范围的一侧开始，便于观察搜索过程。如果初始点遍布整个范围，其中总有一个已经靠近极小点。对自定义公式无效。</translation>
    </message>
    <message>
      <source>Start to one side</source>
      <translation>从一侧开始</translation>
    </message>
    <message>
      <source>The heuristics search {most} coefficients at most.</source>
      <translation>启发式算法最多搜索 {most} 个系数。</translation>
    </message>
    <message>
      <source>search axis {number}</source>
      <translation>搜索轴 {number}</translation>
    </message>
    <message>
      <source>{name} (in the box)</source>
      <translation>{name}（搜索坐标）</translation>
    </message>
    <message>
      <source>The best loss stopped improving.</source>
      <translation>最优损失不再下降。</translation>
    </message>
    <message>
      <source>Widen the box</source>
      <translation>扩大搜索范围</translation>
    </message>
    <message>
      <source>The population has collapsed onto one point, short of the minimum.</source>
      <translation>种群早熟收敛：已聚集到一点，却尚未到达极小点。</translation>
    </message>
    <message>
      <source>Restore its variety</source>
      <translation>恢复多样性</translation>
    </message>
    <message>
      <source>Population</source>
      <translation>种群规模</translation>
    </message>
    <message>
      <source>Individuals in a generation. They mate in pairs.</source>
      <translation>每一代的个体数。个体两两配对。</translation>
    </message>
    <message>
      <source>Crossover chance</source>
      <translation>交叉概率</translation>
    </message>
    <message>
      <source>The chance that a pair of parents swaps a stretch of bits. Otherwise their children are copies.</source>
      <translation>一对父代交换一段编码的概率。不交叉时，子代是父代的副本。</translation>
    </message>
    <message>
      <source>Mutation chance</source>
      <translation>变异概率</translation>
    </message>
    <message>
      <source>The chance that each bit flips: by default, about one bit in each individual.</source>
      <translation>每个二进制位翻转的概率：默认每个个体约翻转一位。</translation>
    </message>
    <message>
      <source>Elite</source>
      <translation>精英个数</translation>
    </message>
    <message>
      <source>Elitism: this many of the best individuals pass into the next generation unchanged.</source>
      <translation>精英保留：最优的这几个个体原样进入下一代。</translation>
    </message>
    <message>
      <source>Bits</source>
      <translation>编码位数</translation>
    </message>
    <message>
      <source>Bits to a coefficient: more give a finer grid.</source>
      <translation>每个系数的二进制编码长度：位数越多，精度越高。</translation>
    </message>
    <message>
      <source>Genetic algorithm</source>
      <translation>遗传算法</translation>
    </message>
    <message>
      <source>Writes the coefficients as bits. In each generation the better individuals become parents, pairs swap stretches of their bits, and a few bits flip at random.</source>
      <translation>把系数编码为二进制串。每一代选择较优的个体作为父代，两两交叉（交换一段编码），再让少数几位随机翻转（变异）。</translation>
    </message>
    <message>
      <source>Needs no gradient and no smoothness, and searches widely.</source>
      <translation>不需要梯度，也不要求损失函数光滑，搜索范围广。</translation>
    </message>
    <message>
      <source>Slow to find the last digits. With too little mutation, all individuals become alike and it sticks.</source>
      <translation>后期收敛慢，难以达到高精度。变异概率太小时，个体趋于相同，会早熟收敛。</translation>
    </message>
    <message>
      <source>Population × bits × coefficients may be {most} at most.</source>
      <translation>种群规模 × 编码位数 × 系数个数不能超过 {most}。</translation>
    </message>
    <message>
      <source>The elite must be fewer than the population, or no child is born.</source>
      <translation>精英个数必须小于种群规模，否则不会产生子代。</translation>
    </message>
    <message>
      <source>Selection</source>
      <translation>选择</translation>
    </message>
    <message>
      <source>Crossover</source>
      <translation>交叉</translation>
    </message>
    <message>
      <source>Mutation</source>
      <translation>变异</translation>
    </message>
    <message>
      <source>parent A</source>
      <translation>父代 A</translation>
    </message>
    <message>
      <source>parent B</source>
      <translation>父代 B</translation>
    </message>
    <message>
      <source>child</source>
      <translation>该子代</translation>
    </message>
    <message>
      <source>It is one of the elite: the best of the last generation, kept unchanged.</source>
      <translation>它是精英：上一代的最优个体之一，原样保留。</translation>
    </message>
    <message>
      <source>Child</source>
      <translation>子代</translation>
    </message>
    <message>
      <source>no. {number}</source>
      <translation>{number} 号</translation>
    </message>
    <message>
      <source>tournament</source>
      <translation>锦标赛</translation>
    </message>
    <message>
      <source>decodes to</source>
      <translation>解码为</translation>
    </message>
    <message>
      <source>dies out</source>
      <translation>被淘汰</translation>
    </message>
    <message>
      <source>selected</source>
      <translation>被选中</translation>
    </message>
    <message>
      <source>children</source>
      <translation>子代</translation>
    </message>
    <message>
      <source>mutations</source>
      <translation>变异</translation>
    </message>
    <message>
      <source>Parent {letter}</source>
      <translation>父代 {letter}</translation>
    </message>
    <message>
      <source>This pair does not cross, so the child is a copy of A.</source>
      <translation>这对父代不交叉，子代是 A 的副本。</translation>
    </message>
    <message>
      <source>Both cuts fell in one place, so the child is a copy of A.</source>
      <translation>两个交叉点重合，子代是 A 的副本。</translation>
    </message>
    <message>
      <source>Bits {first} to {last} come from B, and the rest from A.</source>
      <translation>第 {first} 至 {last} 位来自 B，其余来自 A。</translation>
    </message>
    <message>
      <source>Each of the {count} bits flips with chance {chance}.</source>
      <translation>{count} 位中的每一位都以概率 {chance} 翻转。</translation>
    </message>
    <message>
      <source>Flipped: bit {bits}.</source>
      <translation>翻转了第 {bits} 位。</translation>
    </message>
    <message>
      <source>None flipped.</source>
      <translation>没有发生翻转。</translation>
    </message>
    <message>
      <source>Decoding</source>
      <translation>解码</translation>
    </message>
    <message>
      <source>Each gene's b bits spell a whole number n in Gray code, and x is its place in the search box.</source>
      <translation>每个基因的 b 位按格雷码表示整数 n，x 是它在搜索范围中的位置。</translation>
    </message>
    <message>
      <source>loss J</source>
      <translation>损失 J</translation>
    </message>
    <message>
      <source>Particles</source>
      <translation>粒子数</translation>
    </message>
    <message>
      <source>How many points search at once.</source>
      <translation>同时搜索的粒子个数。</translation>
    </message>
    <message>
      <source>Inertia w</source>
      <translation>惯性权重 w</translation>
    </message>
    <message>
      <source>The share of its velocity that a particle keeps.</source>
      <translation>粒子保留原有速度的比例。</translation>
    </message>
    <message>
      <source>Own pull c₁</source>
      <translation>个体学习因子 c₁</translation>
    </message>
    <message>
      <source>The pull towards a particle's own best point.</source>
      <translation>粒子飞向个体最优位置的加速系数。</translation>
    </message>
    <message>
      <source>Swarm pull c₂</source>
      <translation>社会学习因子 c₂</translation>
    </message>
    <message>
      <source>The pull towards the swarm's best point.</source>
      <translation>粒子飞向群体最优位置的加速系数。</translation>
    </message>
    <message>
      <source>Particle swarm</source>
      <translation>粒子群算法</translation>
    </message>
    <message>
      <source>Many particles fly over the loss. Each keeps some of its speed, and is drawn to the best point that it has seen and to the best that any has seen.</source>
      <translation>许多粒子在搜索范围内飞行。每个粒子保留一部分原有速度，同时飞向自己到过的最优位置（个体最优）和整个群体到过的最优位置（群体最优）。</translation>
    </message>
    <message>
      <source>Needs no gradient, and looks in many places at once, so it can get past local minima.</source>
      <translation>不需要梯度，同时在多处搜索，因此能跳出局部极小。</translation>
    </message>
    <message>
      <source>Every step evaluates the loss many times. It can search only inside its box, and promises nothing.</source>
      <translation>每一步都要多次计算损失。只能在搜索范围内寻找，也不保证找到最优解。</translation>
    </message>
    <message>
      <source>inertia</source>
      <translation>惯性项</translation>
    </message>
    <message>
      <source>pull to its own best</source>
      <translation>个体认知项</translation>
    </message>
    <message>
      <source>pull to the swarm's best</source>
      <translation>社会认知项</translation>
    </message>
    <message>
      <source>Particle</source>
      <translation>粒子</translation>
    </message>
    <message>
      <source>Position</source>
      <translation>位置</translation>
    </message>
    <message>
      <source>stopped by a wall at</source>
      <translation>碰到边界，停在</translation>
    </message>
    <message>
      <source>This is its new own best p.</source>
      <translation>这成为它新的个体最优 p。</translation>
    </message>
    <message>
      <source>Its own best p stays.</source>
      <translation>个体最优 p 不变。</translation>
    </message>
    <message>
      <source>x is measured in the search box, g is the swarm's best, and r₁ and r₂ are random from 0 to 1. ∘ multiplies row by row.</source>
      <translation>x 是搜索坐标，g 是群体最优，r₁ 和 r₂ 是 0 到 1 之间的随机数，∘ 表示逐元素相乘。</translation>
    </message>
    <message>
      <source>own bests</source>
      <translation>各粒子的个体最优</translation>
    </message>
    <message>
      <source>velocities</source>
      <translation>速度</translation>
    </message>
    <message>
      <source>particles</source>
      <translation>粒子</translation>
    </message>
    <message>
      <source>their sum</source>
      <translation>三项之和</translation>
    </message>
    <message>
      <source>its own best p</source>
      <translation>个体最优 p</translation>
    </message>
    <message>
      <source>swarm's best g</source>
      <translation>群体最优 g</translation>
    </message>
    <message>
      <source>best so far</source>
      <translation>目前最优</translation>
    </message>
    <message>
      <source>The best loss so far, {best}, fell only in its last digits.</source>
      <translation>目前的最优损失为 {best}，只在末几位上有所下降。</translation>
    </message>
    <message>
      <source>The best loss so far fell from {before} to {after}.</source>
      <translation>目前的最优损失从 {before} 降到了 {after}。</translation>
    </message>
    <message>
      <source>Nothing beat the best loss so far, {best}.</source>
      <translation>没有找到更好的解，目前的最优损失仍为 {best}。</translation>
    </message>
    <message>
      <source>start</source>
      <translation>初始点</translation>
    </message>
    <message>
      <source>This is the start: no step has been taken yet.</source>
      <translation>这是初始状态，尚未开始迭代。</translation>
    </message>
    <message>
      <source>Of the {count} parts, the working shows: {names}.</source>
      <translation>共 {count} 个分量，这里显示：{names}。</translation>
    </message>
    <message>
      <source>From the top, each column holds: {names}.</source>
      <translation>各列向量自上而下为：{names}。</translation>
    </message>
    <message>
      <source>The normal equation needs a linear model and squared loss, so there is nothing to compare.</source>
      <translation>正规方程只适用于线性模型和平方损失，因此无法比较。</translation>
    </message>
    <message>
      <source>earlier steps</source>
      <translation>之前各步</translation>
    </message>
    <message>
      <source>Operations</source>
      <translation>运算次数</translation>
    </message>
    <message>
      <source>Above the least loss</source>
      <translation>高出最小损失</translation>
    </message>
    <message>
      <source>Above the best known loss</source>
      <translation>高出已知最优损失</translation>
    </message>
    <message>
      <source>{title} (%)</source>
      <translation>{title}（%）</translation>
    </message>
    <message>
      <source>That is not a file on this computer. Save or unzip it first, then drop it here. Cells can be copied and pasted.</source>
      <translation>拖入的不是本机上的文件。请先保存或解压，再拖进来。单元格可以复制后粘贴。</translation>
    </message>
    <message>
      <source>Data and lessons</source>
      <translation>数据和课程</translation>
    </message>
    <message>
      <source>Mark a folder</source>
      <translation>批改文件夹</translation>
    </message>
    <message>
      <source>Generated data</source>
      <translation>生成的数据</translation>
    </message>
    <message>
      <source>Pasted cells</source>
      <translation>粘贴的单元格</translation>
    </message>
    <message>
      <source>Transpose</source>
      <translation>转置</translation>
    </message>
    <message>
      <source>Read it another way…</source>
      <translation>更改读取方式…</translation>
    </message>
    <message>
      <source>Reading</source>
      <translation>正在读取</translation>
    </message>
    <message>
      <source>Some of your edits have no place in the table as it is read now.</source>
      <translation>按现在的读取方式，你的部分修改在表中找不到对应位置。</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Fitscope shows one file at a time, so only “{name}” was opened.</source>
      <translation>Fitscope 一次只显示一个文件，所以只打开了“{name}”。</translation>
    </message>
    <message>
      <source>Generate data</source>
      <translation>生成数据</translation>
    </message>
    <message>
      <source>Generate</source>
      <translation>生成</translation>
    </message>
    <message>
      <source>y = intercept + slopes · x + noise</source>
      <translation>y = 截距 + 斜率 · x + 噪声</translation>
    </message>
    <message>
      <source>Fitscope closed before your work on “{name}” was saved. It was kept as it stood at {when}.</source>
      <translation>Fitscope 关闭时，你对“{name}”的修改尚未保存。已保留 {when} 时的内容。</translation>
    </message>
    <message>
      <source>Your work on “{name}” could not be recovered. {why}</source>
      <translation>无法恢复你对“{name}”的修改。{why}</translation>
    </message>
    <message>
      <source>Recover</source>
      <translation>恢复</translation>
    </message>
    <message>
      <source>Not now</source>
      <translation>以后再说</translation>
    </message>
    <message>
      <source>Recovered. More unsaved work is offered when you next start Fitscope.</source>
      <translation>已恢复。还有其他未保存的内容，下次启动 Fitscope 时可以恢复。</translation>
    </message>
    <message>
      <source>Recovered. Save it to keep it.</source>
      <translation>已恢复，请及时保存。</translation>
    </message>
    <message>
      <source>User guide</source>
      <translation>用户指南</translation>
    </message>
    <message>
      <source>For teachers</source>
      <translation>教师须知</translation>
    </message>
    <message>
      <source>Glossary</source>
      <translation>术语表</translation>
    </message>
    <message>
      <source>File formats</source>
      <translation>文件格式</translation>
    </message>
    <message>
      <source>Reading files</source>
      <translation>读取文件</translation>
    </message>
    <message>
      <source>Values</source>
      <translation>数值的识别</translation>
    </message>
    <message>
      <source>Methods</source>
      <translation>方法</translation>
    </message>
    <message>
      <source>Accuracy</source>
      <translation>精度</translation>
    </message>
    <message>
      <source>Speed</source>
      <translation>速度</translation>
    </message>
    <message>
      <source>Lesson files</source>
      <translation>课程文件</translation>
    </message>
    <message>
      <source>Command line</source>
      <translation>命令行</translation>
    </message>
    <message>
      <source>Installing</source>
      <translation>安装</translation>
    </message>
    <message>
      <source>Fitscope manual</source>
      <translation>Fitscope 使用手册（英文）</translation>
    </message>
    <message>
      <source>Contents</source>
      <translation>目录</translation>
    </message>
    <message>
      <source>Back</source>
      <translation>后退</translation>
    </message>
    <message>
      <source>Find in the manual</source>
      <translation>在手册中查找</translation>
    </message>
    <message>
      <source>Find next</source>
      <translation>查找下一个</translation>
    </message>
    <message>
      <source>Enter finds it on another page.</source>
      <translation>本页没有。按回车键到其他页查找。</translation>
    </message>
    <message>
      <source>Not found.</source>
      <translation>未找到。</translation>
    </message>
    <message>
      <source>Manual</source>
      <translation>使用手册</translation>
    </message>
    <message>
      <source>This page of the manual is missing. Install Fitscope again.</source>
      <translation>手册缺少这一页，请重新安装 Fitscope。</translation>
    </message>
    <message>
      <source>Marking</source>
      <translation>批改</translation>
    </message>
    <message>
      <source>Rerunning the lessons…</source>
      <translation>正在重新运行各份作业…</translation>
    </message>
    <message>
      <source>Save as CSV…</source>
      <translation>存为 CSV…</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>The highlighted row</source>
      <translation>选中的行</translation>
    </message>
    <message>
      <source>A row for each run. Files with the same data have the same fingerprint.</source>
      <translation>每次运行占一行。数据相同的文件，数据指纹也相同。</translation>
    </message>
    <message>
      <source>Saved “{name}”.</source>
      <translation>已保存“{name}”。</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>打开</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>所有文件</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>“{name}” exists. To replace it, choose it by its full name.</source>
      <translation>“{name}”已经存在。如要替换，请用完整的文件名选择它。</translation>
    </message>
    <message>
      <source>“{name}” holds your data, so it is not written to. Choose another name.</source>
      <translation>“{name}”是你的数据文件，不会被改写。请换一个文件名。</translation>
    </message>
    <message>
      <source>About Fitscope</source>
      <translation>关于 Fitscope</translation>
    </message>
    <message>
      <source>Regression, taught offline. Built on Qt for Python, pyqtgraph, NumPy, SciPy, Polars and scikit-opt. The house prices are Dean De Cock's Ames data.</source>
      <translation>离线的回归教学工具。基于 Qt for Python、pyqtgraph、NumPy、SciPy、Polars 和 scikit-opt 构建。房价数据来自 Dean De Cock 的埃姆斯数据集。</translation>
    </message>
    <message>
      <source>The file's cells</source>
      <translation>文件中的单元格</translation>
    </message>
    <message>
      <source>Only the first lines are shown here. Copy the whole table on the Data page.</source>
      <translation>这里只显示开头的若干行。要复制整张表，请到“数据”页。</translation>
    </message>
    <message>
      <source>transposed</source>
      <translation>已转置</translation>
    </message>
    <message>
      <source>names in row {row}</source>
      <translation>列名在第 {row} 行</translation>
    </message>
    <message>
      <source>no names</source>
      <translation>无列名</translation>
    </message>
    <message>
      <source>How to read it</source>
      <translation>读取方式</translation>
    </message>
    <message>
      <source>Range</source>
      <translation>区域</translation>
    </message>
    <message>
      <source>Read again</source>
      <translation>重新读取</translation>
    </message>
    <message>
      <source>Drag over the cells, or type their corners. B3:F goes on to the last row.</source>
      <translation>拖动选择单元格，或输入左上角和右下角。B3:F 表示一直到最后一行。</translation>
    </message>
    <message>
      <source>Find the table</source>
      <translation>自动查找表格</translation>
    </message>
    <message>
      <source>Forget the range.</source>
      <translation>清除所选区域。</translation>
    </message>
    <message>
      <source>The variables run along the rows.</source>
      <translation>各变量按行排列。</translation>
    </message>
    <message>
      <source>such as B3:F20</source>
      <translation>如 B3:F20</translation>
    </message>
    <message>
      <source>automatic: {found}</source>
      <translation>自动：{found}</translation>
    </message>
    <message>
      <source>Rows: {rows} · Columns: {columns}</source>
      <translation>{rows} 行 · {columns} 列</translation>
    </message>
    <message>
      <source>Only the first {count} lines are shown.</source>
      <translation>只显示前 {count} 行。</translation>
    </message>
    <message>
      <source>Drag over the cells to read another range.</source>
      <translation>拖动选择单元格，即可读取其他区域。</translation>
    </message>
    <message>
      <source>number</source>
      <translation>数字</translation>
    </message>
    <message>
      <source>date</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>comma</source>
      <translation>逗号</translation>
    </message>
    <message>
      <source>semicolon</source>
      <translation>分号</translation>
    </message>
    <message>
      <source>tab</source>
      <translation>制表符</translation>
    </message>
    <message>
      <source>spaces</source>
      <translation>空格</translation>
    </message>
    <message>
      <source>decimal point</source>
      <translation>小数点</translation>
    </message>
    <message>
      <source>decimal comma</source>
      <translation>小数逗号</translation>
    </message>
    <message>
      <source>3 April</source>
      <translation>4 月 3 日</translation>
    </message>
    <message>
      <source>4 March</source>
      <translation>3 月 4 日</translation>
    </message>
    <message>
      <source>Separator</source>
      <translation>分隔符</translation>
    </message>
    <message>
      <source>Decimal mark</source>
      <translation>小数符号</translation>
    </message>
    <message>
      <source>Encoding</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>03/04/2024 is</source>
      <translation>03/04/2024 表示</translation>
    </message>
    <message>
      <source>Sheet</source>
      <translation>工作表</translation>
    </message>
    <message>
      <source>The workbook's sheet to read.</source>
      <translation>要读取工作簿中的哪张工作表。</translation>
    </message>
    <message>
      <source>Row with the names</source>
      <translation>列名所在行</translation>
    </message>
    <message>
      <source>0 if the file has no names.</source>
      <translation>文件没有列名时填 0。</translation>
    </message>
    <message>
      <source>Also missing</source>
      <translation>其他缺失标记</translation>
    </message>
    <message>
      <source>Markers of a missing value, with spaces between.</source>
      <translation>表示缺失值的标记，用空格隔开。</translation>
    </message>
    <message>
      <source>such as -200</source>
      <translation>例如 -200</translation>
    </message>
    <message>
      <source>Column</source>
      <translation>列</translation>
    </message>
    <message>
      <source>The column whose type to change.</source>
      <translation>要更改类型的列。</translation>
    </message>
    <message>
      <source>Its type</source>
      <translation>该列的类型</translation>
    </message>
    <message>
      <source>Text is fitted as categories, with an indicator for each.</source>
      <translation>文本按类别拟合，每个类别对应一个虚拟变量。</translation>
    </message>
    <message>
      <source>Fitscope lesson</source>
      <translation>Fitscope 课程</translation>
    </message>
    <message>
      <source>“{name}” is read-only, so save a copy</source>
      <translation>“{name}”是只读文件，请另存一份副本</translation>
    </message>
    <message>
      <source>-copy</source>
      <translation>-副本</translation>
    </message>
    <message>
      <source>Save your changes as a lesson file first?</source>
      <translation>要先把修改保存为课程文件吗？</translation>
    </message>
    <message>
      <source>Save a copy…</source>
      <translation>保存副本…</translation>
    </message>
    <message>
      <source>Replace it</source>
      <translation>替换</translation>
    </message>
    <message>
      <source>Save lesson as…</source>
      <translation>课程另存为…</translation>
    </message>
    <message>
      <source>All advice and notes</source>
      <translation>全部建议与说明</translation>
    </message>
    <message>
      <source>More advice and notes</source>
      <translation>更多建议与说明</translation>
    </message>
    <message>
      <source>{count} more</source>
      <translation>另有 {count} 条</translation>
    </message>
    <message>
      <source>More</source>
      <translation>更多</translation>
    </message>
    <message>
      <source>Spread over the seeds</source>
      <translation>不同随机种子下的差异</translation>
    </message>
    <message>
      <source>Converged</source>
      <translation>收敛次数</translation>
    </message>
    <message>
      <source>Best loss</source>
      <translation>最优损失</translation>
    </message>
    <message>
      <source>Median loss</source>
      <translation>损失中位数</translation>
    </message>
    <message>
      <source>Worst loss</source>
      <translation>最差损失</translation>
    </message>
    <message>
      <source>The median over the seeds.</source>
      <translation>各随机种子所得结果的中位数。</translation>
    </message>
    <message>
      <source>The mean over the seeds that did not diverge.</source>
      <translation>未发散的各随机种子所得结果的均值。</translation>
    </message>
    <message>
      <source>± SD</source>
      <translation>± 标准差</translation>
    </message>
    <message>
      <source>The coefficient's standard deviation from seed to seed.</source>
      <translation>该系数在不同随机种子之间的标准差。</translation>
    </message>
    <message>
      <source>refused</source>
      <translation>无法求解</translation>
    </message>
    <message>
      <source>{converged} of {count}</source>
      <translation>{converged}/{count}</translation>
    </message>
    <message>
      <source>Change…</source>
      <translation>更改…</translation>
    </message>
    <message>
      <source>Change how the file is read.</source>
      <translation>更改文件的读取方式。</translation>
    </message>
    <message>
      <source>The table seems to lie on its side.</source>
      <translation>这个表格的行和列似乎是颠倒的。</translation>
    </message>
    <message>
      <source>{count} rows</source>
      <translation>{count} 行</translation>
    </message>
    <message>
      <source>{count} left out</source>
      <translation>未使用 {count} 行</translation>
    </message>
    <message>
      <source>{count} held out</source>
      <translation>测试集 {count} 行</translation>
    </message>
    <message>
      <source>Target</source>
      <translation>目标变量</translation>
    </message>
    <message>
      <source>The column that the model predicts.</source>
      <translation>模型要预测的那一列，即因变量。</translation>
    </message>
    <message>
      <source>Features</source>
      <translation>特征</translation>
    </message>
    <message>
      <source>Use all</source>
      <translation>全部使用</translation>
    </message>
    <message>
      <source>Tick every numeric column.</source>
      <translation>勾选所有数值列。</translation>
    </message>
    <message>
      <source>Just one</source>
      <translation>只用一个</translation>
    </message>
    <message>
      <source>Tick only the highlighted column.</source>
      <translation>只勾选当前选中的那一列。</translation>
    </message>
    <message>
      <source>This step</source>
      <translation>这一步</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Copy the working as text.</source>
      <translation>以文本形式复制计算过程。</translation>
    </message>
    <message>
      <source>Copied.</source>
      <translation>已复制。</translation>
    </message>
    <message>
      <source>About the solver</source>
      <translation>求解器简介</translation>
    </message>
    <message>
      <source>{solver}: {text}</source>
      <translation>{solver}：{text}</translation>
    </message>
    <message>
      <source>Strengths: {text}</source>
      <translation>优点：{text}</translation>
    </message>
    <message>
      <source>Weaknesses: {text}</source>
      <translation>缺点：{text}</translation>
    </message>
    <message>
      <source>Such as a*exp(-b*x) + c. x is the first ticked feature; a name with spaces goes in `backticks`.</source>
      <translation>例如 a*exp(-b*x) + c。x 表示第一个勾选的特征；带空格的名称要放在 `反引号` 里。</translation>
    </message>
    <message>
      <source>Formula</source>
      <translation>公式</translation>
    </message>
    <message>
      <source>Presets</source>
      <translation>常用公式</translation>
    </message>
    <message>
      <source>Common curves to start from.</source>
      <translation>可以从这些常见曲线入手。</translation>
    </message>
    <message>
      <source>Use that</source>
      <translation>采用</translation>
    </message>
    <message>
      <source>The formula as understood</source>
      <translation>识别出的公式</translation>
    </message>
    <message>
      <source>Grey values are automatic.</source>
      <translation>灰色数值为自动选取。</translation>
    </message>
    <message>
      <source>Lowest</source>
      <translation>下界</translation>
    </message>
    <message>
      <source>Highest</source>
      <translation>上界</translation>
    </message>
    <message>
      <source>Where descent and Levenberg-Marquardt begin.</source>
      <translation>梯度下降和 Levenberg-Marquardt 的初始值。</translation>
    </message>
    <message>
      <source>A bound of the heuristics' search.</source>
      <translation>启发式算法搜索范围的边界。</translation>
    </message>
    <message>
      <source>Fold the lesson away</source>
      <translation>收起课程</translation>
    </message>
    <message>
      <source>Show the lesson</source>
      <translation>展开课程</translation>
    </message>
    <message>
      <source>Lesson title</source>
      <translation>课程标题</translation>
    </message>
    <message>
      <source>Student's name</source>
      <translation>学生姓名</translation>
    </message>
    <message>
      <source>Teacher's notes</source>
      <translation>教师说明</translation>
    </message>
    <message>
      <source>Student's answer</source>
      <translation>学生的回答</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进度</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>知道了</translation>
    </message>
    <message>
      <source>Shape</source>
      <translation>模型形式</translation>
    </message>
    <message>
      <source>The kind of curve to fit.</source>
      <translation>要拟合哪一类曲线。</translation>
    </message>
    <message>
      <source>Degree</source>
      <translation>次数</translation>
    </message>
    <message>
      <source>The highest power of each feature.</source>
      <translation>每个特征的最高次幂。</translation>
    </message>
    <message>
      <source>What a residual costs. The last three care less about outliers.</source>
      <translation>损失函数，即如何惩罚残差。后三种受离群点的影响较小。</translation>
    </message>
    <message>
      <source>Residuals beyond this count as outliers. By default it comes from their median absolute deviation.</source>
      <translation>残差超过此值的样本视为离群点。默认由残差的中位数绝对偏差（MAD）确定。</translation>
    </message>
    <message>
      <source>Loss scale</source>
      <translation>损失尺度</translation>
    </message>
    <message>
      <source>Without one, the fit passes through the origin.</source>
      <translation>不含截距时，拟合结果经过原点。</translation>
    </message>
    <message>
      <source>Fit an intercept</source>
      <translation>包含截距</translation>
    </message>
    <message>
      <source>This share of the rows is kept from the solvers, to test the fit on.</source>
      <translation>按此比例留出一部分样本作为测试集：它们不参与拟合，只用来检验拟合效果。</translation>
    </message>
    <message>
      <source>Hold out</source>
      <translation>测试集比例</translation>
    </message>
    <message>
      <source>Advanced</source>
      <translation>高级</translation>
    </message>
    <message>
      <source>Predict for a file…</source>
      <translation>对文件做预测…</translation>
    </message>
    <message>
      <source>Or drop a file of new rows here.</source>
      <translation>也可以把新数据文件拖到这里。</translation>
    </message>
    <message>
      <source>or drop it here</source>
      <translation>或把文件拖到这里</translation>
    </message>
    <message>
      <source>There are too many features to type: use a file.</source>
      <translation>特征太多，不便逐个输入：请使用文件。</translation>
    </message>
    <message>
      <source>By {source}.</source>
      <translation>来自{source}。</translation>
    </message>
    <message>
      <source>95% of new rows like this lie from {low} to {high}.</source>
      <translation>95% 预测区间：{low} 到 {high}。</translation>
    </message>
    <message>
      <source>Run on show</source>
      <translation>当前运行</translation>
    </message>
    <message>
      <source>The highlighted run, which this is about.</source>
      <translation>当前选中的运行，这里显示的是它的信息。</translation>
    </message>
    <message>
      <source>{reason}</source>
      <translation>{reason}</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Why it stopped</source>
      <translation>停止原因</translation>
    </message>
    <message>
      <source>Your line</source>
      <translation>你的直线</translation>
    </message>
    <message>
      <source>Click for all of its coefficients.</source>
      <translation>单击查看全部系数。</translation>
    </message>
    <message>
      <source>Show it…</source>
      <translation>查看全部…</translation>
    </message>
    <message>
      <source>Epochs: {epochs}</source>
      <translation>轮数：{epochs}</translation>
    </message>
    <message>
      <source>Solvers</source>
      <translation>求解器</translation>
    </message>
    <message>
      <source>copy</source>
      <translation>副本</translation>
    </message>
    <message>
      <source>Race this run against a copy of it with another setting.</source>
      <translation>创建此运行的副本，修改一项设置后与它比较。</translation>
    </message>
    <message>
      <source>Duplicate</source>
      <translation>创建副本</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Take this run out of the race.</source>
      <translation>将此运行移出比较。</translation>
    </message>
    <message>
      <source>Change a setting, and this copy joins the race.</source>
      <translation>修改任一设置后，此副本即加入比较。</translation>
    </message>
    <message>
      <source>This run depends on chance. See how much its result varies.</source>
      <translation>此运行带有随机性。看看它的结果波动有多大。</translation>
    </message>
    <message>
      <source>Repeat over 20 seeds</source>
      <translation>用 20 个随机种子重复</translation>
    </message>
    <message>
      <source>Statistics</source>
      <translation>统计</translation>
    </message>
    <message>
      <source>Table</source>
      <translation>数据表</translation>
    </message>
    <message>
      <source>Copied {rows} × {columns} cells.</source>
      <translation>已复制 {rows} × {columns} 个单元格。</translation>
    </message>
    <message>
      <source>Copying</source>
      <translation>正在复制</translation>
    </message>
    <message>
      <source>Next left-out row</source>
      <translation>下一个未使用的行</translation>
    </message>
    <message>
      <source>Add a row</source>
      <translation>添加一行</translation>
    </message>
    <message>
      <source>Delete the row</source>
      <translation>删除此行</translation>
    </message>
    <message>
      <source>Edits never change your file.</source>
      <translation>这里的修改不会改动你的文件。</translation>
    </message>
    <message>
      <source>This row is left out of the fit.</source>
      <translation>这一行没有参与拟合。</translation>
    </message>
    <message>
      <source>Shaded rows are left out.</source>
      <translation>带底色的行没有参与拟合。</translation>
    </message>
    <message>
      <source>The table changed meanwhile, so nothing was pasted.</source>
      <translation>表格在此期间发生了变化，因此没有粘贴。</translation>
    </message>
    <message>
      <source>Open them as new data</source>
      <translation>作为新数据打开</translation>
    </message>
    <message>
      <source>Pasting</source>
      <translation>正在粘贴</translation>
    </message>
    <message>
      <source>To paste into this table, first click the cell to begin at.</source>
      <translation>要粘贴到这张表中，请先单击起始单元格。</translation>
    </message>
    <message>
      <source>Predict</source>
      <translation>预测</translation>
    </message>
    <message>
      <source>Read-outs</source>
      <translation>信息面板</translation>
    </message>
    <message>
      <source>Timeline</source>
      <translation>时间轴</translation>
    </message>
    <message>
      <source>Drag back to any recorded step: every view follows.</source>
      <translation>拖回已记录的任意一步，所有视图都会同步更新。</translation>
    </message>
    <message>
      <source>Step {number} of {last}</source>
      <translation>第 {number} 步，共 {last} 步</translation>
    </message>
    <message>
      <source>Step {number}</source>
      <translation>第 {number} 步</translation>
    </message>
    <message>
      <source>Of your own line.</source>
      <translation>你所画直线的参数。</translation>
    </message>
    <message>
      <source>Drag a point, click to add one, right-click to delete one.</source>
      <translation>拖动数据点，单击添加，右键删除。</translation>
    </message>
    <message>
      <source>With several features, edit points in the Table tab.</source>
      <translation>有多个特征时，请在“数据表”中修改数据点。</translation>
    </message>
    <message>
      <source>Your loss: {loss}</source>
      <translation>你的损失：{loss}</translation>
    </message>
    <message>
      <source>Cost</source>
      <translation>计算量</translation>
    </message>
    <message>
      <source>Multiplications to come within 0.1% of the least MSE, using the first few of the chosen features.</source>
      <translation>只用所选特征中的前几个时，使 MSE 与其最小值相差不超过 0.1% 所需的乘法次数。</translation>
    </message>
    <message>
      <source>Multiplications</source>
      <translation>乘法次数</translation>
    </message>
    <message>
      <source>Counting…</source>
      <translation>正在统计…</translation>
    </message>
    <message>
      <source>Descent is the cheaper from about {count} features on.</source>
      <translation>大约从 {count} 个特征起，梯度下降的计算量更小。</translation>
    </message>
    <message>
      <source>With these features, the normal equation is the cheaper.</source>
      <translation>对于这些特征，正规方程的计算量更小。</translation>
    </message>
    <message>
      <source>Predicted vs actual</source>
      <translation>预测值与实际值</translation>
    </message>
    <message>
      <source>The selected run's prediction for each row. A perfect fit lies on the dashed line.</source>
      <translation>选中的运行对每个样本的预测值。完全拟合时，各点都落在虚线上。</translation>
    </message>
    <message>
      <source>Predicted {name}</source>
      <translation>{name} 的预测值</translation>
    </message>
    <message>
      <source>Residual</source>
      <translation>残差</translation>
    </message>
    <message>
      <source>Actual {name}</source>
      <translation>{name} 的实际值</translation>
    </message>
    <message>
      <source>Predicted</source>
      <translation>预测值</translation>
    </message>
    <message>
      <source>Press Run</source>
      <translation>请按“运行”</translation>
    </message>
    <message>
      <source>A sample, with the outliers</source>
      <translation>抽样显示，保留离群点</translation>
    </message>
    <message>
      <source>Fitted rows only</source>
      <translation>仅含训练集</translation>
    </message>
    <message>
      <source>Residuals</source>
      <translation>残差</translation>
    </message>
    <message>
      <source>Actual minus predicted, for the selected run. A pattern here is something that the model misses.</source>
      <translation>选中的运行的残差，即实际值减预测值。如果残差呈现某种规律，说明模型没有捕捉到这一规律。</translation>
    </message>
    <message>
      <source>Fit</source>
      <translation>拟合</translation>
    </message>
    <message>
      <source>The data, with each solver's line at the step on show. Faint lines are those that a population tries in that step, and ringed points are the rows that the step reads.</source>
      <translation>数据点，以及各求解器在当前这一步的拟合线。淡色线是种群在这一步尝试的拟合线，圈出的点是这一步读取的样本。</translation>
    </message>
    <message>
      <source>The feature on the horizontal axis. Each point is adjusted to usual values of the others.</source>
      <translation>横轴上的特征。每个点都已调整到其他特征取典型值时的位置。</translation>
    </message>
    <message>
      <source>Along</source>
      <translation>横轴特征</translation>
    </message>
    <message>
      <source>{name}, adjusted</source>
      <translation>{name}（调整后）</translation>
    </message>
    <message>
      <source>◇ test rows</source>
      <translation>◇ 测试集</translation>
    </message>
    <message>
      <source>Click to choose the start</source>
      <translation>单击选择初始点</translation>
    </message>
    <message>
      <source>Map</source>
      <translation>损失等高线</translation>
    </message>
    <message>
      <source>Others are held at their best known values.</source>
      <translation>其余系数固定在已知的最优值。</translation>
    </message>
    <message>
      <source>Mapped from a sample of the rows.</source>
      <translation>根据抽样数据绘制。</translation>
    </message>
    <message>
      <source>Follow</source>
      <translation>跟踪</translation>
    </message>
    <message>
      <source>The one to follow. Or click it in the picture.</source>
      <translation>选择要跟踪的对象，也可以在图中单击它。</translation>
    </message>
    <message>
      <source>Within the step</source>
      <translation>本步之内</translation>
    </message>
    <message>
      <source>Go through this step, a trial or a stage at a time.</source>
      <translation>逐次试探或逐个阶段地查看这一步。</translation>
    </message>
    <message>
      <source>Earlier in the step</source>
      <translation>本步内后退</translation>
    </message>
    <message>
      <source>Later in the step</source>
      <translation>本步内前进</translation>
    </message>
    <message>
      <source>Across</source>
      <translation>横轴</translation>
    </message>
    <message>
      <source>The coefficient on the horizontal axis.</source>
      <translation>横轴上的系数。</translation>
    </message>
    <message>
      <source>Up</source>
      <translation>纵轴</translation>
    </message>
    <message>
      <source>The coefficient on the vertical axis.</source>
      <translation>纵轴上的系数。</translation>
    </message>
    <message>
      <source>There is no room for both. Show the population instead of the bits.</source>
      <translation>空间不够同时显示两者。改为显示种群，而不是二进制位。</translation>
    </message>
    <message>
      <source>Inside</source>
      <translation>求解细节</translation>
    </message>
    <message>
      <source>One step of the highlighted solver, as a picture. Its working is under “This step”.</source>
      <translation>用图展示选中的求解器的一次迭代。计算过程见“这一步”。</translation>
    </message>
    <message>
      <source>The highlighted run.</source>
      <translation>当前选中的运行。</translation>
    </message>
    <message>
      <source>Landscape</source>
      <translation>损失函数图</translation>
    </message>
    <message>
      <source>The loss for every choice of one or two coefficients. Click to choose where descent starts.</source>
      <translation>损失随一个或两个系数的变化。单击可选择梯度下降的初始点。</translation>
    </message>
    <message>
      <source>A map of contours, a surface that can be turned, or the curve along one coefficient.</source>
      <translation>损失等高线、可旋转的三维曲面，或损失随单个系数变化的曲线。</translation>
    </message>
    <message>
      <source>Form</source>
      <translation>显示方式</translation>
    </message>
    <message>
      <source>Mapping the loss</source>
      <translation>正在绘制损失函数图</translation>
    </message>
    <message>
      <source>Drag the ring: it is your line</source>
      <translation>圆环就是你画的直线，可拖动</translation>
    </message>
    <message>
      <source>Your line is not on this plot</source>
      <translation>你画的直线不在此图上</translation>
    </message>
    <message>
      <source>Legend</source>
      <translation>图例</translation>
    </message>
    <message>
      <source>Loss curve</source>
      <translation>损失曲线</translation>
    </message>
    <message>
      <source>How far each run is from the data, step by step. Faded curves are earlier runs. A band holds the better three quarters of a population.</source>
      <translation>每次运行的损失随迭代的变化。淡色曲线是先前的运行。色带涵盖种群中较优的四分之三。</translation>
    </message>
    <message>
      <source>Rows and operations (multiplications) are counted as the textbook method would spend them.</source>
      <translation>读取样本数和运算（乘法）次数均按教科书中的算法统计。</translation>
    </message>
    <message>
      <source>Count</source>
      <translation>横轴计数</translation>
    </message>
    <message>
      <source>Logarithmic axes show slow and fast runs together.</source>
      <translation>对数坐标便于同时比较收敛快慢不同的运行。</translation>
    </message>
    <message>
      <source>Log</source>
      <translation>对数</translation>
    </message>
    <message>
      <source>Least: {loss}</source>
      <translation>最小值：{loss}</translation>
    </message>
    <message>
      <source>Best known: {loss}</source>
      <translation>已知最优：{loss}</translation>
    </message>
    <message>
      <source>Unzoom</source>
      <translation>还原</translation>
    </message>
    <message>
      <source>Show all of it again.</source>
      <translation>恢复显示全图。</translation>
    </message>
    <message>
      <source>Fill the window</source>
      <translation>占满窗口</translation>
    </message>
    <message>
      <source>Curve</source>
      <translation>曲线</translation>
    </message>
    <message>
      <source>w: {name}</source>
      <translation>w：{name}</translation>
    </message>
    <message>
      <source>loss J(w)</source>
      <translation>损失 J(w)</translation>
    </message>
    <message>
      <source>The run has left the plot</source>
      <translation>该运行已超出图的范围</translation>
    </message>
    <message>
      <source>Each run's dots lie on its own curve, with the other coefficients as they are now. Faint: at their best.</source>
      <translation>每次运行的点都在各自的曲线上，其余系数取其当前值。浅色线：其余系数取最优值。</translation>
    </message>
    <message>
      <source>tangent: {slope}</source>
      <translation>切线：{slope}</translation>
    </message>
    <message>
      <source>Loss curves</source>
      <translation>各次运行的损失曲线</translation>
    </message>
    <message>
      <source>A thin line for each seed, and a thick one for their median.</source>
      <translation>每个随机种子一条细线，粗线是它们的中位数。</translation>
    </message>
    <message>
      <source>Thick: the median</source>
      <translation>粗线：中位数</translation>
    </message>
    <message>
      <source>Where they ended</source>
      <translation>最终损失</translation>
    </message>
    <message>
      <source>A dot for each seed. The further left, the closer it came to the least loss.</source>
      <translation>每个随机种子一个点。越靠左，越接近最小损失。</translation>
    </message>
    <message>
      <source>Hollow: did not converge</source>
      <translation>空心：未收敛</translation>
    </message>
    <message>
      <source>3-D</source>
      <translation>三维</translation>
    </message>
    <message>
      <source>Drag to turn it</source>
      <translation>拖动可旋转</translation>
    </message>
    <message>
      <source>loss</source>
      <translation>损失</translation>
    </message>
    <message>
      <source>The flat top is higher than is shown.</source>
      <translation>顶部平坦处的实际损失更高。</translation>
    </message>
    <message>
      <source>Something went wrong, but your work is still open: {error}. See {log}.</source>
      <translation>出错了，但你的内容仍然保留：{error}。详见 {log}。</translation>
    </message>
    <message>
      <source>Samples</source>
      <translation>示例数据</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>课程</translation>
    </message>
    <message>
      <source>Recent files</source>
      <translation>最近的文件</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Edit</source>
      <translation>编辑(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;Solvers</source>
      <translation>求解器(&amp;S)</translation>
    </message>
    <message>
      <source>Plots</source>
      <translation>图表</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>None yet</source>
      <translation>暂无</translation>
    </message>
    <message>
      <source>Steps a second. The result is the same at any speed.</source>
      <translation>每秒迭代的次数。速度不影响结果。</translation>
    </message>
    <message>
      <source>Tool bar</source>
      <translation>工具栏</translation>
    </message>
    <message>
      <source>{name} page</source>
      <translation>{name}页</translation>
    </message>
    <message>
      <source>Data</source>
      <translation>数据</translation>
    </message>
    <message>
      <source>The table: see what was read, and edit it.</source>
      <translation>数据表：查看读入的内容，并可编辑。</translation>
    </message>
    <message>
      <source>Watch the solvers fit the model.</source>
      <translation>观察各求解器如何拟合模型。</translation>
    </message>
    <message>
      <source>Compare</source>
      <translation>比较</translation>
    </message>
    <message>
      <source>Set many runs side by side.</source>
      <translation>把多次运行放在一起比较。</translation>
    </message>
    <message>
      <source>Open…</source>
      <translation>打开…</translation>
    </message>
    <message>
      <source>Open a data file or a lesson.</source>
      <translation>打开数据文件或课程。</translation>
    </message>
    <message>
      <source>Paste cells</source>
      <translation>粘贴单元格</translation>
    </message>
    <message>
      <source>Fit cells copied from a spreadsheet.</source>
      <translation>拟合从电子表格复制的单元格。</translation>
    </message>
    <message>
      <source>Generate data…</source>
      <translation>生成数据…</translation>
    </message>
    <message>
      <source>Mark a folder of lessons…</source>
      <translation>批改一个文件夹的作业…</translation>
    </message>
    <message>
      <source>Save lesson</source>
      <translation>保存课程</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>Copy the plots</source>
      <translation>复制图表</translation>
    </message>
    <message>
      <source>Plots as PNG or SVG…</source>
      <translation>图表存为 PNG 或 SVG…</translation>
    </message>
    <message>
      <source>The run as an animated GIF…</source>
      <translation>运行过程存为 GIF 动画…</translation>
    </message>
    <message>
      <source>Copy the equation</source>
      <translation>复制方程</translation>
    </message>
    <message>
      <source>Copy the equation as LaTeX</source>
      <translation>复制方程的 LaTeX 代码</translation>
    </message>
    <message>
      <source>Results as CSV…</source>
      <translation>结果存为 CSV…</translation>
    </message>
    <message>
      <source>Step history as CSV…</source>
      <translation>迭代记录存为 CSV…</translation>
    </message>
    <message>
      <source>Predictions for a file…</source>
      <translation>对文件做预测…</translation>
    </message>
    <message>
      <source>Report as HTML…</source>
      <translation>报告存为 HTML…</translation>
    </message>
    <message>
      <source>The run as a Python script…</source>
      <translation>这次运行存为 Python 脚本…</translation>
    </message>
    <message>
      <source>Run</source>
      <translation>运行</translation>
    </message>
    <message>
      <source>Start the ticked solvers.</source>
      <translation>启动已勾选的求解器。</translation>
    </message>
    <message>
      <source>Pause</source>
      <translation>暂停</translation>
    </message>
    <message>
      <source>Step back</source>
      <translation>后退一步</translation>
    </message>
    <message>
      <source>Step</source>
      <translation>单步</translation>
    </message>
    <message>
      <source>Take one step with each ticked solver.</source>
      <translation>让每个已勾选的求解器迭代一次。</translation>
    </message>
    <message>
      <source>Reset</source>
      <translation>重置</translation>
    </message>
    <message>
      <source>Go back to the start. The curves stay, faded.</source>
      <translation>回到初始状态。已有的曲线以淡色保留。</translation>
    </message>
    <message>
      <source>Slower</source>
      <translation>慢一些</translation>
    </message>
    <message>
      <source>Faster</source>
      <translation>快一些</translation>
    </message>
    <message>
      <source>Clear earlier runs</source>
      <translation>清除先前的运行</translation>
    </message>
    <message>
      <source>Drag a line of your own, and add, move or delete points.</source>
      <translation>拖动你自己的直线，并添加、移动或删除数据点。</translation>
    </message>
    <message>
      <source>Fill the window with the next plot</source>
      <translation>让下一张图占满窗口</translation>
    </message>
    <message>
      <source>Back to the usual view</source>
      <translation>恢复常规视图</translation>
    </message>
    <message>
      <source>Large type, thick lines and only the main controls.</source>
      <translation>大字号、粗线条，只保留主要控件。</translation>
    </message>
    <message>
      <source>Projector</source>
      <translation>投影模式</translation>
    </message>
    <message>
      <source>Dark theme</source>
      <translation>深色主题</translation>
    </message>
    <message>
      <source>Follow the system's language and theme</source>
      <translation>跟随系统的语言和主题</translation>
    </message>
    <message>
      <source>Seeds run so far</source>
      <translation>已运行的随机种子</translation>
    </message>
    <message>
      <source>Add a solver</source>
      <translation>添加求解器</translation>
    </message>
    <message>
      <source>Repeat another random solver too.</source>
      <translation>再添加一个带随机性的求解器，一并重复运行。</translation>
    </message>
    <message>
      <source>The same solver, {count} seeds</source>
      <translation>同一求解器，{count} 个随机种子</translation>
    </message>
    <message>
      <source>Try it with {solver}</source>
      <translation>用{solver}试一试</translation>
    </message>
    <message>
      <source>Was it luck?</source>
      <translation>是运气吗？</translation>
    </message>
    <message>
      <source>This page repeats each random solver with {count} seeds, to show how much its answer owes to chance.</source>
      <translation>本页用 {count} 个随机种子重复运行每个带随机性的求解器，看结果在多大程度上取决于运气。</translation>
    </message>
    <message>
      <source>Run {number} of {count}…</source>
      <translation>第 {number} 次，共 {count} 次…</translation>
    </message>
    <message>
      <source>Only chance differs. The data stay the same.</source>
      <translation>只有随机数不同，数据保持不变。</translation>
    </message>
    <message>
      <source>Copy this plot</source>
      <translation>复制这张图</translation>
    </message>
    <message>
      <source>Save this plot as PNG or SVG…</source>
      <translation>把这张图存为 PNG 或 SVG…</translation>
    </message>
    <message>
      <source>Save this step as an animated GIF…</source>
      <translation>把这一步存为 GIF 动画…</translation>
    </message>
    <message>
      <source>Copied the equation of {solver}.</source>
      <translation>已复制{solver}的方程。</translation>
    </message>
    <message>
      <source>{saved} {notes}</source>
      <translation>{saved}{notes}</translation>
    </message>
    <message>
      <source>It is from {source}.</source>
      <translation>来自{source}。</translation>
    </message>
    <message>
      <source>New rows</source>
      <translation>新数据</translation>
    </message>
    <message>
      <source>The film was cancelled.</source>
      <translation>动画录制已取消。</translation>
    </message>
    <message>
      <source>Filming frame {frame} of {count}</source>
      <translation>正在录制第 {frame} 帧，共 {count} 帧</translation>
    </message>
    <message>
      <source>Drop a CSV or Excel file here</source>
      <translation>把 CSV 或 Excel 文件拖到这里</translation>
    </message>
    <message>
      <source>and watch exact, gradient and heuristic solvers fit it, side by side.</source>
      <translation>对比精确法、梯度法和启发式算法的拟合过程。</translation>
    </message>
    <message>
      <source>Model and loss</source>
      <translation>模型与损失</translation>
    </message>
    <message>
      <source>Tick a solver to run.</source>
      <translation>请勾选要运行的求解器。</translation>
    </message>
    <message>
      <source>{count} cannot run</source>
      <translation>{count} 个无法运行</translation>
    </message>
    <message>
      <source>Rows left out: {count}</source>
      <translation>未使用 {count} 行</translation>
    </message>
    <message>
      <source>same settings</source>
      <translation>设置相同</translation>
    </message>
    <message>
      <source>There is no picture of this step.</source>
      <translation>这一步没有图示。</translation>
    </message>
    <message>
      <source>Press Step to see the working.</source>
      <translation>按“单步”查看计算过程。</translation>
    </message>
    <message>
      <source>Saving</source>
      <translation>正在保存</translation>
    </message>
    <message>
      <source>Computing</source>
      <translation>正在计算</translation>
    </message>
    <message>
      <source>Something went wrong.</source>
      <translation>出错了。</translation>
    </message>
    <message>
      <source>There is not enough memory for this.</source>
      <translation>内存不足，无法完成。</translation>
    </message>
    <message>
      <source>Cancelled.</source>
      <translation>已取消。</translation>
    </message>
    <message>
      <source>Run a solver first.</source>
      <translation>请先运行一个求解器。</translation>
    </message>
    <message>
      <source>This run diverged. Go back a few steps, or highlight another.</source>
      <translation>这次运行发散了。请后退几步，或选中另一次运行。</translation>
    </message>
    <message>
      <source>Preparing the fit</source>
      <translation>正在准备拟合</translation>
    </message>
    <message>
      <source>Your work cannot be kept safe from a crash, so save it. {why}</source>
      <translation>无法为你的修改保留崩溃备份，请及时保存。{why}</translation>
    </message>
    <message>
      <source>Runs that differed only in their start are now one.</source>
      <translation>仅初始值不同的几次运行已合并为一次。</translation>
    </message>
    <message>
      <source>{solver} has been ticked, as it is the surest solver for this model.</source>
      <translation>已勾选{solver}，因为它是对此模型最可靠的求解器。</translation>
    </message>
    <message>
      <source>{solver} has been ticked, as you changed its settings.</source>
      <translation>已勾选{solver}，因为你修改了它的设置。</translation>
    </message>
    <message>
      <source>{solver} has been ticked, as only descent sets out from a chosen start.</source>
      <translation>已勾选{solver}，因为只有梯度下降能从指定的初始点出发。</translation>
    </message>
    <message>
      <source>Test rows</source>
      <translation>测试集</translation>
    </message>
    <message>
      <source>{found} (automatic)</source>
      <translation>{found}（自动）</translation>
    </message>
    <message>
      <source>Type several, with spaces between, to race them.</source>
      <translation>输入多个值（用空格隔开），即可同时运行并比较。</translation>
    </message>
    <message>
      <source>Try: Drag the line's two handles until the squares are as small as you can make them, then press Run. Afterwards, drag the last point down to y = 10.

Notice: On the original points no line gets the loss below 1.87. A residual twice as long makes a square four times as large, so that one far point more than halves the slope.</source>
      <translation>试一试：拖动直线上的两个手柄，让正方形尽可能小，然后按“运行”。之后把最后一个点向下拖到 y = 10。

请留意：对于原来的点，任何直线的损失都不会低于 1.87。残差变为 2 倍，正方形的面积就变为 4 倍，所以一个远处的点就能让斜率减小一半以上。</translation>
    </message>
    <message>
      <source>Try: Press Step a few times, then Run. Three learning rates start from the same point. Then try a rate of 1.

Notice: At 0.01 descent is still far off after 100 steps. At 0.3 it is within 1% of the least loss in 15. At 2.1 each step overshoots further than the last, as at any rate above 2 here. A rate of 1 lands in one step, because this bowl is round.</source>
      <translation>试一试：先按几次“单步”，再按“运行”。三个学习率从同一点出发。然后试试学习率 1。

请留意：学习率 0.01 走了 100 步还差得远；0.3 在 15 步内就与最小损失相差不到 1%；2.1 每一步都比上一步冲得更远，这里大于 2 的学习率都是如此。学习率 1 一步到位，因为这里的损失等高线是圆形的。</translation>
    </message>
    <message>
      <source>Try: Press Run. Then turn on “Scale the features” and press Run again.

Notice: Area runs into the thousands and quality only to 10, so the valley is very narrow. A rate that is safe for area hardly moves the other coefficients: after 500 steps the loss is still nearly twice the least. With scaling the valley is rounder, and 20 steps come within 1%.</source>
      <translation>试一试：按“运行”。然后开启“特征缩放”，再按一次“运行”。

请留意：面积以千计，质量评分最多只有 10，所以损失的山谷非常狭长。学习率要小到使面积的系数不发散，其他系数就几乎不动：500 步之后，损失仍接近最小值的两倍。缩放之后损失等高线更接近圆形，20 步就与最小值相差不到 1%。</translation>
    </message>
    <message>
      <source>Try: Press Run, then drag the timeline back and follow the three paths. The loss curve counts the rows read.

Notice: Batch descent goes smoothly, but reads all 2,930 rows for each step. Stochastic descent reads one and wanders, yet is within 10% of the least loss before batch descent has read enough for its first step. Mini-batches of 32 rows lie between the two.</source>
      <translation>试一试：按“运行”，然后把时间轴往回拖，观察三条路径。损失曲线的横轴是读取样本数。

请留意：批量梯度下降走得平稳，但每一步都要读全部 2,930 个样本。随机梯度下降每步只读一个样本，路径曲折，但批量梯度下降还没读完第一步所需的样本，它就与最小损失相差不到 10% 了。每批 32 个样本的小批量梯度下降介于两者之间。</translation>
    </message>
    <message>
      <source>Try: Press Step a few times to see how each solver moves, then Run, and compare them in Results.

Notice: All five end on the same line. Least squares reads the 40 rows once. Descent follows the slope, and reads them over 100 times. The swarm, the genetic algorithm and annealing know no slope: they only try points, and read the rows thousands of times.</source>
      <translation>试一试：按几次“单步”，看看各个求解器怎样移动，再按“运行”，在“结果”中比较它们。

请留意：五个求解器最终得到同一条直线。最小二乘法只把 40 个样本读一遍；梯度下降沿负梯度方向前进，读了 100 多遍；粒子群算法、遗传算法和模拟退火不使用梯度，只能不断尝试不同的点，读了几千遍。</translation>
    </message>
    <message>
      <source>Try: Press Run, and compare the coefficients in Results. There are 8 features and only 5 rows.

Notice: All three runs fit every row, but not with the same coefficients: endlessly many fit, and X'X has no inverse. The pseudo-inverse picks those nearest zero, and so does descent from zero. Descent from a random start finds others. None finds y = 3 + 2·x1 − x2, which made the data.</source>
      <translation>试一试：按“运行”，在“结果”中比较系数。这里有 8 个特征，却只有 5 个样本。

请留意：三次运行都完全拟合了每个样本，系数却不相同：解有无穷多组，X'X 不可逆。伪逆选出范数最小（离原点最近）的一组，零初始化的梯度下降也是如此；随机初始化则得到另一组。三者都没有找到生成数据所用的 y = 3 + 2·x1 − x2。</translation>
    </message>
    <message>
      <source>Try: Press Run. In the Cost plot, find where the curves cross: it fits ever more of the 121 features, and counts multiplications.

Notice: For m rows and n coefficients, the normal equation takes m·n² + n³, and a step of descent 2·m·n. With few features the equation wins easily. From about 40 on, descent comes within 0.1% of the least loss for less. Correlated features would slow it down.</source>
      <translation>试一试：按“运行”。在“计算量”图中找出两条曲线的交点：该图从 121 个特征中取越来越多的特征来拟合，并统计乘法次数。

请留意：有 m 个样本、n 个系数时，正规方程需要 m·n² + n³ 次乘法，梯度下降每步需要 2·m·n 次。特征少时正规方程明显更省计算；大约从 40 个起，梯度下降用更少的运算就能与最小损失相差不到 0.1%。特征之间相关时，梯度下降会变慢。</translation>
    </message>
    <message>
      <source>Try: Press Run, then raise Degree to 2, 6 and 12, and compare the MSE with the test MSE in Results. “Hold out” keeps 10 of the 24 points from the fit.

Notice: The MSE falls with every degree. The test MSE drops at degree 2, the shape that made the data. By degree 12 the curve chases the noise, and predicts the held-out points far worse than the straight line did.</source>
      <translation>试一试：按“运行”，再把“次数”依次调到 2、6、12，在“结果”中比较 MSE 和测试集 MSE。“测试集比例”从 24 个点中留出 10 个，不参与拟合。

请留意：次数每升高一次，MSE 就下降。测试集 MSE 在 2 次时骤降，数据正是由二次曲线生成的。到了 12 次，曲线把噪声也拟合了进去，对测试集的预测比直线还差得多。</translation>
    </message>
    <message>
      <source>Try: Press Run. Then set Loss to Huber, Cauchy and Absolute in turn, and Run each.

Notice: Twenty points follow a slope of 2, yet under the squared loss one wrong point drags it down to 1.2. The robust losses limit how hard a point can pull, and the slope returns to 1.8 or more. They have no closed-form solution, so only descent can follow.</source>
      <translation>试一试：按“运行”。然后把“损失”依次设为“Huber 损失”“柯西损失”和“绝对值损失”，各运行一次。

请留意：20 个点大致落在斜率为 2 的直线上，可在平方损失下，一个错误的点就把斜率拉低到 1.2。稳健损失限制了单个点的影响，斜率回到 1.8 以上。它们没有解析解，只能靠迭代求解。</translation>
    </message>
    <message>
      <source>Try: Press Run. Then click the Landscape near a = 1, b = 1.9 to start descent there, and Run again.

Notice: A sine's loss has many valleys. From b = 1.2, descent settles in the nearest, with an almost flat curve and over 20 times the swarm's loss. The swarm looks in many places at once and finds b = 2. Descent finds it too, if it starts in the right valley.</source>
      <translation>试一试：按“运行”。然后在“损失函数图”中单击 a = 1、b = 1.9 附近，让梯度下降从那里出发，再运行一次。

请留意：正弦模型的损失有许多局部极小。从 b = 1.2 出发，梯度下降陷入最近的局部极小，拟合曲线几乎是平的，损失是粒子群算法的 20 多倍。粒子群算法同时在多处搜索，找到了 b = 2。只要初始点位于全局最小所在的山谷，梯度下降也能找到。</translation>
    </message>
    <message>
      <source>Student: {name}</source>
      <translation>学生：{name}</translation>
    </message>
    <message>
      <source>{name}. Rows fitted: {used}. Held out: {held}. Left out: {left}. Fingerprint: {fingerprint}.</source>
      <translation>{name}。训练集 {used} 行，测试集 {held} 行，未使用 {left} 行。数据指纹：{fingerprint}。</translation>
    </message>
    <message>
      <source>Minimum</source>
      <translation>最小值</translation>
    </message>
    <message>
      <source>Maximum</source>
      <translation>最大值</translation>
    </message>
    <message>
      <source>Mean</source>
      <translation>均值</translation>
    </message>
    <message>
      <source>Std. deviation</source>
      <translation>标准差</translation>
    </message>
  </context>
</TS>